// Fills the window with one picture. It costs a software renderer far less than an image node does.

#import bevy_ui::ui_vertex_output::UiVertexOutput

@group(1) @binding(0) var<uniform> tint: vec4<f32>;
@group(1) @binding(1) var picture: texture_2d<f32>;

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    return tint * textureLoad(picture, vec2<u32>(in.uv * vec2<f32>(textureDimensions(picture))), 0);
}
