// Composes a board from a texture of cells. Each texel is up to eight tile numbers from the bottom
// up or, from afar, no tiles and a colour. The work for a pixel is the same on a board of any size.

#import bevy_ui::ui_vertex_output::UiVertexOutput

// The board's top left in the window, the pixels that a texel takes, and a tile's side.
@group(1) @binding(0) var<uniform> place: vec4<f32>;
@group(1) @binding(1) var cells: texture_2d<u32>;
@group(1) @binding(2) var tiles: texture_2d_array<f32>;

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let at = max((in.position.xy - place.xy) / place.z, vec2(0.0));
    var cell = textureLoad(cells, min(vec2<u32>(at), textureDimensions(cells) - 1u), 0).xy;
    let within = vec2<u32>(fract(at) * place.w);
    // The texel says which kind it is. A branch on a uniform makes Mesa's software driver compile
    // the shader again for every frame, and keep each copy.
    var colour = unpack4x8unorm(cell.y).rgb;
    while cell.x != 0u {
        // Premultiplied, and blended in sRGB as exported pictures are.
        let tile = textureLoad(tiles, within, cell.x & 0xffu, 0);
        colour = tile.rgb + colour * (1.0 - tile.a);
        cell = vec2((cell.x >> 8u) | (cell.y << 24u), cell.y >> 8u);
    }
    let linear = select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour <= vec3(0.04045));
    return vec4(linear, 1.0);
}
