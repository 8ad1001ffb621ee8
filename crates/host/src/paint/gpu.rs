//! Our render passes. They draw straight to their target: no depth, no second texture, no copy.
//! Images are drawn before the app's cameras, which may show them, and the window after.

use bevy::{
    camera::NormalizedRenderTarget,
    platform::collections::HashMap,
    prelude::*,
    render::{
        MainWorld, RenderApp,
        camera::ExtractedCamera,
        render_asset::RenderAssets,
        render_resource::{binding_types, *},
        renderer::{RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
        texture::GpuImage,
        view::{ExtractedWindows, ViewTarget},
    },
};

use super::{
    camera::NoPasses,
    glyphs::ATLAS_SIZE,
    mesh::{Fill, Painting, Pass, Target, Vertex},
};

/// The tools are made when there is first something to draw.
#[derive(Resource)]
struct Renderer {
    shader: &'static str,
    tools: Option<Tools>,
}

pub fn plugin(app: &mut App, shader: &'static str) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .insert_resource(Renderer { shader, tools: None })
            .init_resource::<Painting>()
            .init_schedule(NoPasses)
            .add_systems(ExtractSchedule, take_painting)
            .add_systems(
                RenderGraph,
                (upload, draw_images).chain().in_set(RenderGraphSystems::Begin),
            )
            .add_systems(RenderGraph, draw_window.in_set(RenderGraphSystems::Finish));
    }
}

fn take_painting(mut main_world: ResMut<MainWorld>, mut painting: ResMut<Painting>) {
    let mut fresh = main_world.resource_mut::<Painting>();
    std::mem::swap(&mut *painting, &mut *fresh);
    // Letters and sprites that no frame has uploaded yet must not be lost.
    painting.new_sprites.splice(0..0, fresh.new_sprites.drain(..));
    painting.patches.splice(0..0, fresh.patches.drain(..));
}

struct BoundTexture {
    texture: Texture,
    binding: BindGroup,
}

struct Tools {
    layout: BindGroupLayout,
    sampler: Sampler,
    module: ShaderModule,
    /// For each format of target: for solids, shapes, glyphs, hazes, sprites and opaque solids.
    pipelines: HashMap<TextureFormat, [RenderPipeline; 6]>,
    vertices: RawBufferVec<Vertex>,
    atlas: BoundTexture,
    grids: Vec<BoundTexture>,
    sprites: Vec<BoundTexture>,
}

impl Tools {
    fn new(device: &RenderDevice, shader: &str) -> Self {
        let texture = binding_types::texture_2d(TextureSampleType::Float { filterable: true });
        let sampler = binding_types::sampler(SamplerBindingType::Filtering);
        let entries =
            BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, (texture, sampler));
        let layout = device.create_bind_group_layout("image", &entries);
        let mag_filter = FilterMode::Linear;
        let min_filter = FilterMode::Linear;
        let sampler =
            device.create_sampler(&SamplerDescriptor { mag_filter, min_filter, ..default() });
        let module = device.create_and_validate_shader_module(ShaderModuleDescriptor {
            label: Some("glass"),
            source: ShaderSource::Wgsl(shader.into()),
        });
        let atlas =
            image(device, &layout, &sampler, UVec2::splat(ATLAS_SIZE), TextureFormat::R8Unorm);
        let vertices = RawBufferVec::new(BufferUsages::VERTEX);
        Self {
            layout,
            sampler,
            module,
            pipelines: HashMap::new(),
            vertices,
            atlas,
            grids: Vec::new(),
            sprites: Vec::new(),
        }
    }

    fn upload(&mut self, painting: &mut Painting, device: &RenderDevice, queue: &RenderQueue) {
        for patch in painting.patches.drain(..) {
            write(queue, &self.atlas.texture, patch.area, &patch.cover, 1);
        }
        for pixels in painting.new_sprites.drain(..) {
            let sprite = image(
                device,
                &self.layout,
                &self.sampler,
                pixels.size,
                TextureFormat::Rgba8UnormSrgb,
            );
            write(
                queue,
                &sprite.texture,
                URect::from_corners(UVec2::ZERO, pixels.size),
                &pixels.bytes,
                4,
            );
            self.sprites.push(sprite);
        }
        for (index, grid) in painting.grids.iter().enumerate() {
            if self.grids.get(index).is_none_or(|old| old.texture.size() != extent(grid.size)) {
                self.grids.truncate(index);
                let format = TextureFormat::Rg8Unorm;
                self.grids.push(image(device, &self.layout, &self.sampler, grid.size, format));
            }
            let area = URect::from_corners(UVec2::ZERO, grid.size);
            write(queue, &self.grids[index].texture, area, grid.cells.as_flattened(), 2);
        }
        std::mem::swap(self.vertices.values_mut(), &mut painting.vertices);
        self.vertices.reserve(self.vertices.len().next_power_of_two(), device);
        self.vertices.write_buffer(device, queue);
    }

    fn draw(
        &mut self,
        pass: &Pass,
        attachment: RenderPassColorAttachment,
        format: TextureFormat,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) {
        let pipelines = self.pipelines.entry(format).or_insert_with(|| {
            let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            [
                ("solid", over),
                ("shape", over),
                ("glyph", over),
                ("haze", over),
                ("sprite", over),
                ("solid", None),
            ]
            .map(|(fragment, blend)| {
                let target = ColorTargetState { blend, ..format.into() };
                pipeline(device, &self.module, fragment, &self.layout, target)
            })
        });
        let target = attachment.view.texture();
        let whole = URect::new(0, 0, target.width(), target.height());
        let mut encoder = device.create_command_encoder(&default());
        let mut drawing = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..default()
        });
        if let Some(vertices) = self.vertices.buffer() {
            drawing.set_vertex_buffer(0, *vertices.slice(..));
        }
        for batch in &pass.batches {
            // The window may have shrunk since the frame was painted.
            let clip = batch.clip.intersect(whole);
            if clip.is_empty() {
                continue;
            }
            let (pipeline, texture) = match batch.fill {
                Fill::Solid => (0, &self.atlas),
                Fill::Shape => (1, &self.atlas),
                Fill::Glyph => (2, &self.atlas),
                Fill::Haze(grid) => (3, &self.grids[grid]),
                Fill::Sprite(index) => (4, &self.sprites[index]),
                Fill::Opaque => (5, &self.atlas),
            };
            drawing.set_scissor_rect(clip.min.x, clip.min.y, clip.width(), clip.height());
            drawing.set_pipeline(&pipelines[pipeline]);
            drawing.set_bind_group(0, &*texture.binding, &[]);
            drawing.draw(batch.vertices.clone(), 0..1);
        }
        drop(drawing);
        queue.submit([encoder.finish()]);
    }
}

fn pipeline(
    device: &RenderDevice,
    module: &ShaderModule,
    fragment: &str,
    layout: &BindGroupLayout,
    target: ColorTargetState,
) -> RenderPipeline {
    use VertexFormat::{Float32, Float32x4};
    let attributes =
        [(0, Float32x4), (1, Float32x4), (2, Float32x4), (3, Float32)].map(|(index, format)| {
            VertexAttribute { format, offset: 16 * u64::from(index), shader_location: index }
        });
    let layout = PipelineLayoutDescriptor { bind_group_layouts: &[Some(layout)], ..default() };
    device.create_render_pipeline(&RawRenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: RawVertexState {
            module,
            entry_point: Some("place"),
            compilation_options: default(),
            buffers: &[RawVertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: VertexStepMode::Vertex,
                attributes: &attributes,
            }],
        },
        fragment: Some(RawFragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: default(),
            targets: &[Some(target)],
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}

fn extent(size: UVec2) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn image(
    device: &RenderDevice,
    layout: &BindGroupLayout,
    sampler: &Sampler,
    size: UVec2,
    format: TextureFormat,
) -> BoundTexture {
    let texture = device.create_texture(&TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    let view = texture.create_view(&default());
    let binding =
        device.create_bind_group(None, layout, &BindGroupEntries::sequential((&view, sampler)));
    BoundTexture { texture, binding }
}

fn write(queue: &RenderQueue, texture: &Texture, area: URect, bytes: &[u8], bytes_a_pixel: u32) {
    let origin = Origin3d { x: area.min.x, y: area.min.y, z: 0 };
    let rows =
        TexelCopyBufferLayout { bytes_per_row: Some(area.width() * bytes_a_pixel), ..default() };
    let target = TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
    queue.write_texture(target, bytes, rows, extent(area.size()));
}

fn upload(
    mut renderer: ResMut<Renderer>,
    mut painting: ResMut<Painting>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    if !painting.passes.is_empty() {
        let Renderer { shader, tools } = &mut *renderer;
        let tools = tools.get_or_insert_with(|| Tools::new(&device, shader));
        tools.upload(&mut painting, &device, &queue);
    }
}

fn draw_images(
    mut renderer: ResMut<Renderer>,
    painting: Res<Painting>,
    images: Res<RenderAssets<GpuImage>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let Some(tools) = &mut renderer.tools else { return };
    for pass in &painting.passes {
        let Target::Image(id) = pass.target else { continue };
        let Some(image) = images.get(id) else { continue };
        if !image.texture.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            warn_once!("a cabinet's image cannot be drawn on: make it with Screen::blank_image");
            continue;
        }
        let attachment = RenderPassColorAttachment {
            view: &image.texture_view,
            depth_slice: None,
            resolve_target: None,
            ops: Operations {
                load: LoadOp::Clear(painting.background.into()),
                store: StoreOp::Store,
            },
        };
        let format = image.texture_view_descriptor.as_ref().and_then(|view| view.format);
        tools.draw(pass, attachment, format.unwrap_or(image.texture.format()), &device, &queue);
    }
}

fn draw_window(
    mut frames: Local<u64>,
    mut renderer: ResMut<Renderer>,
    painting: Res<Painting>,
    windows: Res<ExtractedWindows>,
    views: Query<(&ViewTarget, &ExtractedCamera)>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let is_on_window = |camera: &ExtractedCamera| match &camera.target {
        Some(NormalizedRenderTarget::Window(window)) => Some(window.entity()) == windows.primary,
        _ => false,
    };
    let Some((view, _)) = views.iter().find(|(_, camera)| is_on_window(camera)) else { return };
    let Some(pass) = painting.passes.iter().find(|pass| pass.target == Target::Window) else {
        return;
    };
    let Some(format) = view.out_texture_view_format() else { return };
    let Some(tools) = &mut renderer.tools else { return };
    // It is cleared only if no camera of the app's has drawn on it.
    let Some(attachment) = view.out_texture_color_attachment(Some(painting.background)) else {
        return;
    };
    tools.draw(pass, attachment, format, &device, &queue);
    *frames += 1;
    // Only once the next has been handed over is the first surely on screen.
    if *frames == 2 {
        debug!("first frame drawn");
    }
}
