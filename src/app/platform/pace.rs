//! When frames run: continuously while anything is queued, moving, held or compiling, slowly for ambient
//! motion, and otherwise on demand.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipeline, PipelineCache, PipelineDescriptor};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::winit::{UpdateMode, WinitSettings};

use super::{Ambient, target};

/// A frame that took longer still moves the clock by only this much.
const LONGEST_FRAME: Duration = Duration::from_millis(200);

/// Ambient motion alone gets this many frames a second.
const DRIFTING_RATE: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pace {
        frames: 5,
        is_drifting: false,
        has_drawn: false,
        last_frame: Instant::now(),
        has_slept: true,
    })
    .add_systems(First, count_frame);
}

pub(super) fn window_plugin(app: &mut App) {
    let compiling = Arc::new(AtomicBool::new(true));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let compiling = compiling.clone();
        let report = move |cache: Res<PipelineCache>| {
            // Bevy queues compute pipelines even on WebGL, where they wait for ever.
            let draws = |pipeline: &CachedPipeline| {
                matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))
            };
            let is_compiling = cache.waiting_pipelines().any(|id| cache.pipelines().nth(id).is_some_and(draws));
            compiling.store(is_compiling, Ordering::Relaxed);
        };
        renderer.add_systems(Render, report.in_set(RenderSystems::Cleanup));
    }
    let wait_for_shaders = move |mut pace: ResMut<Pace>, frames: Res<FrameCount>| {
        let is_compiling = compiling.load(Ordering::Relaxed);
        pace.has_drawn |= !is_compiling && frames.0 > 2;
        let is_busy = is_compiling || !pace.has_drawn;
        pace.keep_awake_if(is_busy);
    };
    app.add_systems(First, advance_clock.before(TimeSystems))
        .add_systems(Last, (wait_for_shaders, choose_mode).chain());
}

#[derive(Resource)]
pub struct Pace {
    /// How many more frames are wanted.
    frames: u8,
    /// Whether there is ambient motion.
    pub(super) is_drifting: bool,
    /// Whether the first shaders are ready, so that a frame shows something.
    pub(super) has_drawn: bool,
    /// When the last frame began, and whether the loop has slept since.
    last_frame: Instant,
    has_slept: bool,
}

impl Pace {
    /// Asks for the next frame, and for one after it in which its layout can take effect.
    pub fn keep_awake(&mut self) {
        self.frames = self.frames.max(2);
    }

    pub fn keep_awake_if(&mut self, is_busy: bool) {
        if is_busy {
            self.keep_awake();
        }
    }

    /// Whether nothing but ambient motion is going on.
    pub fn is_still(&self) -> bool {
        self.frames == 0
    }
}

fn count_frame(mut pace: ResMut<Pace>) {
    pace.frames = pace.frames.saturating_sub(1);
}

/// Time spent asleep never reaches the game's clock, but it is time without input.
fn advance_clock(
    mut pace: ResMut<Pace>,
    mut ambient: ResMut<Ambient>,
    fixed: Res<Time<Fixed>>,
    mut strategy: ResMut<TimeUpdateStrategy>,
) {
    let real = std::mem::replace(&mut pace.last_frame, Instant::now()).elapsed();
    let passed = if std::mem::take(&mut pace.has_slept) { fixed.timestep() } else { real.min(LONGEST_FRAME) };
    ambient.idle += real.saturating_sub(passed).as_secs_f32();
    *strategy = TimeUpdateStrategy::ManualDuration(passed);
}

fn choose_mode(mut pace: ResMut<Pace>, mut settings: ResMut<WinitSettings>) {
    let mode = if pace.is_still() && pace.is_drifting {
        UpdateMode::reactive_low_power(Duration::from_secs(1) / DRIFTING_RATE)
    } else if pace.is_still() {
        pace.has_slept = true;
        UpdateMode::reactive_low_power(Duration::from_secs(3600))
    } else {
        target::busy_mode()
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
