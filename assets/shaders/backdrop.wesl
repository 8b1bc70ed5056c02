// Shows one picture across the window. It costs a software renderer far less than an image node does.

import bevy_ui_render::ui_vertex_output::UiVertexOutput;

@group(1) @binding(0) var<uniform> tint: vec4<f32>;
// The picture's pixels for each of the window's, in x and y. It is 1 except while the window is resized.
@group(1) @binding(1) var<uniform> stretch: vec4<f32>;
@group(1) @binding(2) var picture: texture_2d<f32>;

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    return tint * textureLoad(picture, vec2<u32>(in.position.xy * stretch.xy), 0);
}
