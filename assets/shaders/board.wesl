// Composes a board from a texture of squares. Each texel is up to eight tile numbers from the bottom
// up or, from afar, no tiles and a colour. The work for a pixel is the same on a board of any size.
//
// The constants in capitals are added to the end of this file. Colours are premultiplied and blended in
// sRGB, as exported pictures are.
//
// Nothing branches on a uniform: Mesa's software driver would compile the shader again for every
// frame, and keep each copy.

import bevy_ui_render::ui_vertex_output::UiVertexOutput;

// Places are in the window's pixels.
struct Board {
    // The top left of all the squares, 1 if they lie a quarter turn clockwise, and the pixels that one takes.
    origin: vec2<f32>,
    turned: f32,
    square: f32,
    // A cell's pixels, but never so few that light could not be seen.
    cell: f32,
    // The middle and the half size of the board with its rim, and the radius of its corners.
    middle: vec2<f32>,
    half_size: vec2<f32>,
    corner: f32,
    // Seconds of ambient motion, and how much of that there is, from 0 to 1.
    clock: f32,
    liveliness: f32,
    brightness: f32,
    // Each one's place, and the strength of their lantern.
    m: vec3<f32>,
    g: vec3<f32>,
    // Where the two have met, and how far the light of that has spread.
    meeting: vec3<f32>,
}

@group(1) @binding(0) var<uniform> board: Board;
@group(1) @binding(1) var squares: texture_2d<u32>;
@group(1) @binding(2) var tiles: texture_2d_array<f32>;
@group(1) @binding(3) var fog: texture_2d<f32>;

fn lantern(pixel: vec2<f32>, held: vec3<f32>) -> f32 {
    let nearness = max(1.0 - distance(pixel, held.xy) / (REACH * board.cell), 0.0);
    return held.z * nearness * nearness;
}

fn lit(ground: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    return ground + light * (ground + GLOW) * (1.0 - ground);
}

// From -1 to 1 and back as the phase goes up by 1. It is cheaper than a sine.
fn wave(phase: f32) -> f32 {
    return 2.0 * smoothstep(0.0, 0.5, abs(fract(phase) - 0.5)) - 1.0;
}

// The fog drifts sideways, and billows as it goes.
fn wisps(at: vec2<f32>) -> vec4<f32> {
    let billow = 0.12 * wave(0.11 * board.clock + dot(at, vec2(0.21, 0.13)));
    let place = (at + vec2(0.2 * board.clock, 1.0 + billow)) * (FOG_SIDE / FOG_CELLS);
    return textureLoad(fog, vec2<u32>(place) & vec2(u32(FOG_SIDE) - 1u), 0);
}

// From sRGB, to within half a percent. Three powers would cost a software renderer far more.
fn linear(colour: vec3<f32>) -> vec3<f32> {
    let base = (colour + 0.055) / 1.055;
    let root = sqrt(base);
    let curved = base * base * (0.0728 + root * (1.0778 - 0.1521 * root));
    return select(curved, colour / 12.92, colour <= vec3(0.04045));
}

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let pixel = in.position.xy;
    let beyond = max(abs(pixel - board.middle) - board.half_size + board.corner, vec2(0.0));
    let to_edge = board.corner - length(beyond);
    if to_edge < 0.0 {
        discard;
    }
    let at = max((pixel - board.origin) / board.square, vec2(0.0));
    let square = floor(at);
    let last = vec2<f32>(textureDimensions(squares)) - 1.0;
    let texel = mix(square, vec2(square.y, last.y - square.x), board.turned);
    var list = textureLoad(squares, vec2<u32>(clamp(texel, vec2(0.0), last)), 0).xy;

    let morning = saturate((board.meeting.z - distance(pixel, board.meeting.xy)) / (1.5 * board.cell));
    let crest = 4.0 * morning * (1.0 - morning);
    let light = M_TINT * lantern(pixel, board.m) + G_TINT * lantern(pixel, board.g)
        + vec3(1.0, 0.62, 0.16) * (0.62 * morning + 1.9 * crest);

    let centre = board.origin + (square + 0.5) * board.square;
    let to_m = board.m.xy - centre;
    let to_g = board.g.xy - centre;
    let to_nearest = select(to_g, to_m, dot(to_m, to_m) < dot(to_g, to_g));
    let gaze = vec2(0.055, 0.04) * to_nearest * inverseSqrt(dot(to_nearest, to_nearest) + 1.0);
    let bob = vec2(0.0, 0.045 * board.liveliness * wave(0.45 * board.clock + dot(square, vec2(0.37, 0.23))));
    let mist = wisps(at);
    let side = f32(textureDimensions(tiles).x);

    var colour = lit(vec3<f32>(vec3(list.y, list.y >> 8u, list.y >> 16u) & vec3(0xffu)) / 255.0, light);
    while list.x != 0u {
        let number = list.x & 0xffu;
        let shift = bob * f32(number >= FIRST_BOBBING) + gaze * f32(number >= FIRST_WATCHING);
        let within = clamp((at - square - shift) * side, vec2(0.0), vec2(side - 1.0));
        var tile = textureLoad(tiles, vec2<u32>(within), number, 0);
        let wisp = mist * f32(number == WASH);
        tile = (wisp + tile * (1.0 - wisp.a)) * (1.0 - morning * f32(number >= FIRST_GHOSTLY));
        let shine = light * f32(number < FIRST_UNLIT);
        colour = tile.rgb + shine * (tile.rgb + GLOW * tile.a) * (tile.a - tile.rgb) + colour * (1.0 - tile.a);
        list = vec2((list.x >> 8u) | (list.y << 24u), list.y >> 8u);
    }
    // The rim darkens into an outline, which also hides the steps of its corners.
    colour *= board.brightness * mix(0.15, 1.0, saturate(to_edge / 2.5));
    return vec4(linear(colour), 1.0);
}
