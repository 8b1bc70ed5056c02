//! The clock of a replay. It counts in moves, or in the search view in layers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Programme;
use super::search::SearchView;
use super::transport::Transport;
use crate::app::flow::{Dialog, Showing};
use crate::app::game::Current;
use crate::app::game::board::BoardView;
use crate::app::game::sim::{Game, Order, Orders};
use crate::app::platform::{Ambient, Pace};
use crate::look::SearchLook;

/// Moves a second at 1×. A search goes at half as many layers.
const RATE: f32 = 4.0;
/// Seconds before the first move, and between the boards of a pack that plays through.
const FIRST_PAUSE: f32 = 0.9;
const LAST_PAUSE: f32 = 2.2;
/// A replay starts at the speed that shows it within this many seconds, and can go as fast as the second.
const USUAL_LENGTH: f32 = 40.0;
const SHORTEST_LENGTH: f32 = 3.0;

#[derive(Resource)]
pub struct Replay {
    pub is_playing: bool,
    /// Whether the pack plays through by itself.
    pub onwards: bool,
    /// As a power of two, once it has been chosen.
    pub speed: Option<i32>,
    /// How much of the next move is due.
    due: f32,
    /// Seconds before any is.
    pause: f32,
}

impl Replay {
    pub fn new(is_playing: bool, onwards: bool, speed: Option<i32>) -> Self {
        Self { is_playing, onwards, speed, due: 0.0, pause: FIRST_PAUSE }
    }

    /// Plays on at once, or after a pause if it starts over.
    pub fn resume(&mut self, starts_over: bool) {
        self.is_playing = true;
        self.pause = if starts_over { FIRST_PAUSE } else { 0.0 };
        self.due = 0.9;
    }
}

#[derive(SystemParam)]
pub struct Playback<'w> {
    pub replay: ResMut<'w, Replay>,
    pub search: Option<ResMut<'w, SearchView>>,
    game: Res<'w, Game>,
}

impl Playback<'_> {
    pub fn is_search(&self) -> bool {
        self.search.is_some()
    }

    /// The search, once it has been made.
    pub fn look(&self) -> Option<&SearchLook> {
        self.search.as_ref()?.look.as_ref()
    }

    pub fn look_mut(&mut self) -> Option<&mut SearchLook> {
        self.search.as_mut()?.look.as_mut()
    }

    /// How far through it is.
    pub fn at(&self) -> usize {
        if self.is_search() { self.look().map_or(0, SearchLook::stage) } else { self.game.history.cursor() }
    }

    pub fn end(&self) -> usize {
        if self.is_search() { self.look().map_or(0, SearchLook::last_stage) } else { self.game.history.end() }
    }

    pub fn turn_at(&self, index: usize) -> u32 {
        if self.is_search() {
            self.look().map_or(0, |look| look.turn_at(index))
        } else {
            self.game.history.at(index).turn
        }
    }

    pub fn speed(&self) -> i32 {
        self.replay.speed.unwrap_or_else(|| self.speed_for(USUAL_LENGTH))
    }

    /// Doubles the speed this many times, within its bounds.
    pub fn change_speed(&mut self, doublings: i32) {
        self.replay.speed = Some((self.speed() + doublings).clamp(-2, self.speed_for(SHORTEST_LENGTH).max(3)));
    }

    /// How another level is shown in this one's place.
    pub fn same_manner(&self) -> Showing {
        let onwards = self.replay.onwards;
        Showing {
            search: self.is_search() && !onwards,
            onwards,
            speed: self.replay.speed.filter(|_| onwards),
            ..default()
        }
    }

    fn rate(&self, speed: i32) -> f32 {
        RATE * 2.0_f32.powi(speed - i32::from(self.is_search()))
    }

    /// The least speed from 1× at which all of it takes no more than `seconds`.
    fn speed_for(&self, seconds: f32) -> i32 {
        const FASTEST: i32 = 30;
        (0..FASTEST).find(|&speed| self.rate(speed) * seconds >= self.end() as f32).unwrap_or(FASTEST)
    }

    fn is_running(&self, programme: &Programme, dialog: &Dialog) -> bool {
        let is_ready = if self.is_search() { self.look().is_some() } else { programme.has_moves };
        self.replay.is_playing && is_ready && *dialog == Dialog::None
    }
}

pub fn queue_due_moves(
    time: Res<Time>,
    programme: Res<Programme>,
    dialog: Res<State<Dialog>>,
    mut playback: Playback,
    mut orders: ResMut<Orders>,
    mut board: ResMut<BoardView>,
) {
    // Orders wait while a huge board's ghosts catch up.
    if !playback.is_running(&programme, &dialog) || !orders.is_empty() {
        return;
    }
    let (at, end) = (playback.at(), playback.end());
    playback.replay.pause -= time.delta_secs();
    if playback.replay.pause > 0.0 || at == end {
        return;
    }
    let due = playback.replay.due + playback.rate(playback.speed()) * time.delta_secs();
    let count = (due as usize).min(end - at);
    playback.replay.due = due.fract();
    match playback.look_mut() {
        Some(look) => look.seek(at + count, &mut board.scene),
        None => orders.extend(std::iter::repeat_n(Order::Advance, count)),
    }
    if at + count == end {
        playback.replay.pause = LAST_PAUSE;
    }
}

/// Stops at the end or goes on to the next board, and keeps frames coming until then.
pub fn stop_at_end(
    programme: Res<Programme>,
    dialog: Res<State<Dialog>>,
    current: Res<Current>,
    mut playback: Playback,
    mut pace: ResMut<Pace>,
    mut ambient: ResMut<Ambient>,
    mut commands: Commands,
) {
    if !playback.is_running(&programme, &dialog) {
        return;
    }
    pace.keep_awake();
    ambient.stir();
    if playback.at() < playback.end() {
        return;
    }
    if !playback.replay.onwards || current.pack.after(current.index).is_none() {
        playback.replay.is_playing = false;
    } else if playback.replay.pause <= 0.0 {
        // A large board takes some frames to set up, and is not asked for again in them.
        playback.replay.pause = LAST_PAUSE;
        commands.trigger(Transport::NextBoard);
    }
}
