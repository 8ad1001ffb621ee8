// Everything on screen is a quad, filled by one of the five fragment functions below.
// Colours arrive linear and premultiplied.

struct Corner {
    // xy: the place in clip space. zw: the place within the shape, glyph, grid or sprite.
    @location(0) place: vec4<f32>,
    // A shape's half size, corner radius and half stroke (negative if filled); a haze's second colour;
    // the corners of the part of a sprite that is shown.
    @location(1) form: vec4<f32>,
    @location(2) colour: vec4<f32>,
    // One over the reach of the glow; how many times a sprite is enlarged.
    @location(3) dimming: f32,
}

// The last three are the same at every corner. They are not `flat`, since Apple's WebGL is slow
// or wrong with that.
struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) within: vec2<f32>,
    @location(1) form: vec4<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) dimming: f32,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

@vertex
fn place(corner: Corner) -> Pixel {
    let clip = vec4(corner.place.xy, 0.0, 1.0);
    return Pixel(clip, corner.place.zw, corner.form, corner.colour, corner.dimming);
}

@fragment
fn solid(pixel: Pixel) -> @location(0) vec4<f32> {
    return pixel.colour;
}

// A rounded box. Lines, discs and rings are rounded boxes too.
@fragment
fn shape(pixel: Pixel) -> @location(0) vec4<f32> {
    let beyond = abs(pixel.within) - pixel.form.xy + pixel.form.z;
    let edge = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - pixel.form.z;
    let gap = select(edge, abs(edge) - pixel.form.w, pixel.form.w >= 0.0);
    let near = 1.0 - saturate(gap * pixel.dimming);
    let cover = max(saturate(0.55 - gap), 0.4 * near * sqrt(near));
    return pixel.colour * (cover * cover);
}

@fragment
fn glyph(pixel: Pixel) -> @location(0) vec4<f32> {
    return pixel.colour * textureLoad(image, vec2<i32>(pixel.within), 0).r;
}

@fragment
fn haze(pixel: Pixel) -> @location(0) vec4<f32> {
    let light = textureSampleLevel(image, smoothly, pixel.within, 0.0).rg;
    let first = pixel.colour * (light.r * light.r);
    let second = pixel.form * (light.g * light.g);
    return second + first * (1.0 - second.a);
}

// An enlarged sprite's pixels are flat, and blend over just one pixel of the screen where they meet.
@fragment
fn sprite(pixel: Pixel) -> @location(0) vec4<f32> {
    let seam = floor(pixel.within + 0.5);
    let sharpened = seam + clamp((pixel.within - seam) * pixel.dimming, vec2(-0.5), vec2(0.5));
    let at = clamp(sharpened, pixel.form.xy + 0.5, pixel.form.zw - 0.5);
    return pixel.colour * textureSampleLevel(image, smoothly, at / vec2<f32>(textureDimensions(image)), 0.0);
}
