//! The local date.

use bevy::prelude::*;

use jiff::civil::Date;

use super::target;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Today(target::today()));
}

/// A real window may stay open past midnight.
pub(super) fn window_plugin(app: &mut App) {
    app.add_systems(First, |mut today: ResMut<Today>| today.0 = target::today());
}

#[derive(Resource, Clone, Copy)]
pub struct Today(pub Date);
