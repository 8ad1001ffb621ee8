//! The one render pass. It draws straight to the window: no depth, no second texture, no copy.

use bevy::{
    prelude::*,
    render::{
        MainWorld, RenderApp,
        camera::CameraRenderGraph,
        render_resource::{binding_types, *},
        renderer::{RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
        view::ViewTarget,
    },
};

use super::{
    glyphs::ATLAS_SIZE,
    mesh::{Fill, Painting, Vertex},
};

#[derive(Resource)]
struct ShaderText(&'static str);

pub fn plugin(app: &mut App, shader: &'static str) {
    let graph = CameraRenderGraph::new(RenderGraph);
    app.world_mut().spawn((Camera::default(), Projection::default(), graph, Msaa::Off));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .insert_resource(ShaderText(shader))
            .init_resource::<Painting>()
            .add_systems(ExtractSchedule, take_painting)
            .add_systems(RenderGraph, draw.in_set(RenderGraphSystems::Render));
    }
}

fn take_painting(mut main_world: ResMut<MainWorld>, mut painting: ResMut<Painting>) {
    let mut fresh = main_world.resource_mut::<Painting>();
    std::mem::swap(&mut *painting, &mut *fresh);
    // Letters that no frame has uploaded yet must not be lost.
    painting.patches.splice(0..0, fresh.patches.drain(..));
}

struct Image {
    texture: Texture,
    binding: BindGroup,
}

struct Tools {
    layout: BindGroupLayout,
    sampler: Sampler,
    /// For solids, shapes, glyphs and hazes.
    pipelines: [RenderPipeline; 4],
    vertices: RawBufferVec<Vertex>,
    atlas: Image,
    grids: Vec<Image>,
}

impl Tools {
    fn new(device: &RenderDevice, shader: &str, format: TextureFormat) -> Self {
        let texture = binding_types::texture_2d(TextureSampleType::Float { filterable: true });
        let sampler = binding_types::sampler(SamplerBindingType::Filtering);
        let entries =
            BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, (texture, sampler));
        let layout = device.create_bind_group_layout("image", &entries);
        let (mag_filter, min_filter) = (FilterMode::Linear, FilterMode::Linear);
        let sampler =
            device.create_sampler(&SamplerDescriptor { mag_filter, min_filter, ..default() });
        let module = device.create_and_validate_shader_module(ShaderModuleDescriptor {
            label: Some("glass"),
            source: ShaderSource::Wgsl(shader.into()),
        });
        let pipelines = ["solid", "shape", "glyph", "haze"]
            .map(|fragment| pipeline(device, &module, fragment, &layout, format));
        let atlas =
            image(device, &layout, &sampler, UVec2::splat(ATLAS_SIZE), TextureFormat::R8Unorm);
        let vertices = RawBufferVec::new(BufferUsages::VERTEX);
        Self { layout, sampler, pipelines, vertices, atlas, grids: Vec::new() }
    }

    fn upload(&mut self, painting: &mut Painting, device: &RenderDevice, queue: &RenderQueue) {
        for patch in painting.patches.drain(..) {
            write(queue, &self.atlas.texture, patch.area, &patch.cover, 1);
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
}

fn pipeline(
    device: &RenderDevice,
    module: &ShaderModule,
    fragment: &str,
    layout: &BindGroupLayout,
    format: TextureFormat,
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
            targets: &[Some(ColorTargetState {
                blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..format.into()
            })],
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
) -> Image {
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
    Image { texture, binding }
}

fn write(queue: &RenderQueue, texture: &Texture, area: URect, bytes: &[u8], bytes_a_pixel: u32) {
    let origin = Origin3d { x: area.min.x, y: area.min.y, z: 0 };
    let rows =
        TexelCopyBufferLayout { bytes_per_row: Some(area.width() * bytes_a_pixel), ..default() };
    let target = TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
    queue.write_texture(target, bytes, rows, extent(area.size()));
}

fn draw(
    mut tools: Local<Option<Tools>>,
    mut frames: Local<u64>,
    mut painting: ResMut<Painting>,
    target: Single<&ViewTarget>,
    shader: Res<ShaderText>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let (Some(format), Some(window)) = (target.out_texture_view_format(), target.out_texture())
    else {
        return;
    };
    let window = URect::new(0, 0, window.texture().width(), window.texture().height());
    let tools = tools.get_or_insert_with(|| Tools::new(&device, shader.0, format));
    tools.upload(&mut painting, &device, &queue);

    let mut encoder = device.create_command_encoder(&default());
    let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
        color_attachments: &[target.out_texture_color_attachment(Some(painting.background))],
        ..default()
    });
    if let Some(vertices) = tools.vertices.buffer() {
        pass.set_vertex_buffer(0, *vertices.slice(..));
    }
    for batch in &painting.batches {
        // The window may have shrunk since the frame was painted.
        let clip = batch.clip.intersect(window);
        if clip.is_empty() {
            continue;
        }
        let (pipeline, image) = match batch.fill {
            Fill::Solid => (0, &tools.atlas),
            Fill::Shape => (1, &tools.atlas),
            Fill::Glyph => (2, &tools.atlas),
            Fill::Haze(grid) => (3, &tools.grids[grid]),
        };
        pass.set_scissor_rect(clip.min.x, clip.min.y, clip.width(), clip.height());
        pass.set_pipeline(&tools.pipelines[pipeline]);
        pass.set_bind_group(0, &*image.binding, &[]);
        pass.draw(batch.vertices.clone(), 0..1);
    }
    drop(pass);
    queue.submit([encoder.finish()]);
    *frames += 1;
    // Only once the next has been handed over is the first surely on screen.
    if *frames == 2 {
        debug!("first frame drawn");
    }
}
