//! The local date.

use bevy::prelude::*;
use jiff::ZonedDateTime;
use jiff::civil::Date;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Today(ZonedDateTime::now().date()));
}

/// A real window may stay open past midnight.
pub(super) fn window_plugin(app: &mut App) {
    app.add_systems(First, |mut today: ResMut<Today>| today.0 = ZonedDateTime::now().date());
}

#[derive(Resource, Clone, Copy)]
pub struct Today(pub Date);
