//! Runs the app without a window or a renderer, and acts on it as a player would.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowEvent, WindowResized};
use tempfile::TempDir;

use crate::app::flow::{Intent, Launch};
use crate::app::game::board::{BoardView, middle};
use crate::app::game::sim::{Game, Ghost, Order, Orders, Origin, StepsLeft};
use crate::app::game::{Library, OpenLevel};
use crate::app::platform::{Exchange, Jobs, Pace, Progress, Slot, Storage, headless};
use crate::app::ui::{Field, Pressable};
use crate::level::{Cell, Pack, Person, Source};
use crate::opening::Opening;
use crate::store::{Bookmark, Home, Medal};

pub struct Driver {
    pub app: App,
    pub home: Rc<TempDir>,
    pub window: Entity,
    gamepad: Option<Entity>,
}

pub fn pack(text: &str) -> Pack {
    Pack::read(&Source::Text(text.into()))
}

impl Driver {
    pub fn open(opening: impl FnOnce(&Path) -> Opening) -> Self {
        Self::open_in(Rc::new(tempfile::tempdir().unwrap()), opening)
    }

    pub fn play(text: &str) -> Self {
        Self::open(|_| Opening::Play { pack: pack(text), index: None })
    }

    /// Plays the built-in level with this name.
    pub fn shipped(name: &str) -> Self {
        let mut driver = Self::open(|_| Opening::Title);
        driver.open_shipped(name);
        driver
    }

    /// The same in a game that is running. It puts away a chapter's card.
    pub fn open_shipped(&mut self, name: &str) -> &mut Self {
        let bookmark = Bookmark { pack: String::new(), level: 0, name: Some(name.into()) };
        let (pack, index) = self.world().resource::<Library>().find(&bookmark).unwrap();
        let level = OpenLevel { pack: pack.clone(), index, showing: None };
        self.app.world_mut().trigger(level);
        self.app.world_mut().flush();
        if self.settle().buttons("Begin").is_empty() { self } else { self.press("Begin") }
    }

    pub fn watch(text: &str, moves: Option<&str>, search: bool) -> Self {
        Self::open(|_| Opening::Replay {
            pack: Some(pack(text)),
            index: 0,
            moves: moves.map(|moves| moves.parse().unwrap()),
            search,
            onwards: false,
        })
    }

    /// Stops with no warning, and starts again with the same files.
    pub fn restart(self, opening: impl FnOnce(&Path) -> Opening) -> Self {
        self.flush();
        let Self { app, home, .. } = self;
        drop(app);
        Self::open_in(home, opening)
    }

    fn open_in(home: Rc<TempDir>, opening: impl FnOnce(&Path) -> Opening) -> Self {
        let mut app = App::new();
        let opening = opening(home.path());
        app.add_plugins(headless()).insert_resource(Storage::new(Home::at(home.path())));
        app.insert_resource(Launch(opening)).add_plugins(crate::app::plugin);

        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(4)).world_mut().spawn(Camera2d);

        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut driver = Self { app, home, window, gamepad: None };
        driver.frames(4);
        driver
    }

    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn game(&self) -> &Game {
        self.world().resource()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Waits until all that has been saved is on disk.
    pub fn flush(&self) {
        self.world().resource::<Storage>().writer.flush();
    }

    /// While jobs are held, none that starts does any work.
    pub fn hold_jobs(&mut self, are_held: bool) -> &mut Self {
        self.world().resource::<Jobs>().runner.are_held.store(are_held, Ordering::SeqCst);
        self
    }

    /// Unless jobs are held, each frame waits for them.
    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            let jobs = &self.world().resource::<Jobs>().runner;
            while !jobs.are_idle() && !jobs.are_held.load(Ordering::SeqCst) {
                std::thread::sleep(Duration::from_micros(200));
            }
            self.app.update();
        }
        self
    }

    /// Runs frames until a real window would go to sleep.
    pub fn settle(&mut self) -> &mut Self {
        let is_still = |driver: &Self| driver.world().resource::<Pace>().is_still();
        self.frames(1).until("the game is still", |driver| is_still(driver) && is_still(driver.frames(1)))
    }

    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "gave up waiting until {what}; the screen says: {}", self.screen());
            self.frames(1);
        }
        self
    }

    pub fn until_shown(&mut self, words: &str) -> &mut Self {
        self.until(words, |driver| driver.screen().contains(words))
    }

    pub fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.app.world_mut().write_message(event.into());
        self
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState, repeat: bool) {
        let text = if let Key::Character(letter) = &logical_key {
            Some(letter.clone())
        } else {
            (logical_key == Key::Space).then(|| " ".into())
        };
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat, window: self.window });
    }

    /// Queues keys, such as `Up w Ctrl+z`, all within one frame. A `*` before one marks it as held.
    pub fn queue(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split_whitespace() {
            let parts: Vec<_> = chord.trim_start_matches('*').split('+').map(named).collect();
            parts
                .iter()
                .for_each(|(code, key)| self.key(*code, key.clone(), ButtonState::Pressed, chord.starts_with('*')));
            parts.iter().for_each(|(code, key)| self.key(*code, key.clone(), ButtonState::Released, false));
        }
        self
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.queue(keys).settle()
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|letter| {
            self.key(KeyCode::KeyQ, Key::Character(letter.to_string().into()), ButtonState::Pressed, false)
        });
        self.settle()
    }

    pub fn point(&mut self, position: Vec2) -> &mut Self {
        self.send(CursorMoved { window: self.window, position, delta: None })
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button, state, window: self.window })
    }

    pub fn scroll(&mut self, notches: f32) -> &mut Self {
        let (unit, phase) = (MouseScrollUnit::Line, bevy::input::touch::TouchPhase::Moved);
        self.send(MouseWheel { unit, x: 0.0, y: notches, window: self.window, phase }).settle()
    }

    pub fn place(&self, (row, col): (usize, usize)) -> Vec2 {
        self.world().resource::<BoardView>().camera.to_window(middle(Cell::new(row, col)))
    }

    pub fn drag_between(&mut self, button: MouseButton, from: Vec2, to: Vec2) -> &mut Self {
        self.point(from).button(button, ButtonState::Pressed).point(to).button(button, ButtonState::Released).settle()
    }

    pub fn drag(&mut self, from: (usize, usize), to: (usize, usize)) -> &mut Self {
        self.drag_between(MouseButton::Left, self.place(from), self.place(to))
    }

    pub fn click(&mut self, cell: (usize, usize)) -> &mut Self {
        self.click_at(self.place(cell))
    }

    /// The middle of each button with this label.
    pub fn buttons(&mut self, label: &str) -> Vec<Vec2> {
        let texts = self.texts(label);
        let world = self.world();
        let button_of = |text: Entity| {
            let mut up = std::iter::successors(Some(text), |&entity| Some(world.get::<ChildOf>(entity)?.parent()));
            up.find(|&entity| world.get::<Pressable>(entity).is_some())
        };
        texts.into_iter().filter_map(button_of).map(|button| self.middle_of(button)).collect()
    }

    pub fn texts(&mut self, words: &str) -> Vec<Entity> {
        let world = self.app.world_mut();
        let mut texts = world.query::<(Entity, &Text)>();
        texts.iter(world).filter(|(_, text)| text.0 == words).map(|(entity, _)| entity).collect()
    }

    pub fn middle_of(&self, node: Entity) -> Vec2 {
        self.world().get::<UiGlobalTransform>(node).unwrap().translation
    }

    pub fn click_at(&mut self, at: Vec2) -> &mut Self {
        self.drag_between(MouseButton::Left, at, at)
    }

    /// Clicks the button with this label.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let Some(&at) = self.buttons(label).first() else { panic!("no button “{label}” in: {}", self.screen()) };
        self.click_at(at)
    }

    /// Clicks the button with this label that is in the row of some words, or just under them.
    pub fn press_by(&mut self, words: &str, label: &str) -> &mut Self {
        let text = self.texts(words)[0];
        let by = self.middle_of(text);
        let distance = |at: &Vec2| ((*at - by) * Vec2::new(1.0, 20.0)).length();
        let at = self.buttons(label).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
        self.click_at(at)
    }

    pub fn press_field(&mut self, name: &'static str) -> &mut Self {
        let (world, wanted) = (self.app.world_mut(), Intent::from(Field(name)));
        let (field, _) = world.query::<(Entity, &Pressable)>().iter(world).find(|(_, on)| on.0 == wanted).unwrap();
        self.click_at(self.middle_of(field))
    }

    pub fn clipboard(&self) -> String {
        self.world().resource::<Exchange>().stand_in.clone()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.app.world_mut().resource_mut::<Exchange>().stand_in = text.into();
        self.keys("Ctrl+v")
    }

    pub fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf: path.into() }).settle()
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.app.world_mut().write_message(WindowResized { window: self.window, width, height });
        self.frames(3).settle()
    }

    /// Plays the level's solution.
    pub fn win(&mut self) -> &mut Self {
        let moves = crate::solve(&self.game().level).unwrap().moves;
        let orders = moves.0.into_iter().map(|next| Order::Play(next, Origin::Scripted));
        self.app.world_mut().resource_mut::<Orders>().extend(orders);
        self.settle()
    }

    pub fn medal(&self) -> Option<Medal> {
        self.world().resource::<Progress>().medal(Slot::Level(self.game().level.fingerprint()))
    }

    pub fn gamepad(&mut self) -> Entity {
        *self.gamepad.get_or_insert_with(|| {
            let gamepad = self.app.world_mut().spawn_empty().id();
            let connection = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
            self.app.world_mut().write_message(GamepadConnectionEvent { gamepad, connection });
            self.app.update();
            gamepad
        })
    }

    pub fn hold(&mut self, button: GamepadButton, value: f32) -> &mut Self {
        let event = RawGamepadButtonChangedEvent::new(self.gamepad(), button, value);
        self.app.world_mut().write_message(RawGamepadEvent::Button(event));
        self.frames(1)
    }

    pub fn pad(&mut self, buttons: &[GamepadButton]) -> &mut Self {
        buttons.iter().for_each(|&button| _ = self.hold(button, 1.0).hold(button, 0.0).settle());
        self
    }

    pub fn title(&self) -> &str {
        &self.world().get::<Window>(self.window).unwrap().title
    }

    /// Every text on screen.
    pub fn screen(&mut self) -> String {
        let world = self.app.world_mut();
        world.query::<&Text>().iter(world).map(|text| text.0.as_str()).collect::<Vec<_>>().join(" | ")
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "“{words}” is not in: {screen}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(words), "“{words}” is in: {screen}");
        self
    }

    pub fn moves(&self) -> String {
        self.game().history.moves().write(&self.game().level)
    }

    /// The people and the ghosts, as their entities have them.
    pub fn entities(&mut self) -> (Vec<(Person, Cell, u8)>, HashSet<Cell>) {
        let world = self.app.world_mut();
        let mut people: Vec<_> = world
            .query::<(&Person, &Cell, &StepsLeft)>()
            .iter(world)
            .map(|(&person, &cell, steps)| (person, cell, steps.0))
            .collect();
        people.sort();
        let ghosts: Vec<_> = world.query_filtered::<&Cell, With<Ghost>>().iter(world).copied().collect();
        let cells = HashSet::from_iter(ghosts.iter().copied());
        assert_eq!(cells.len(), ghosts.len(), "a cell has one ghost");
        (people, cells)
    }
}

/// A key of a US keyboard. Only the places that the key table uses are filled in.
fn named(name: &str) -> (KeyCode, Key) {
    let key = match name {
        "Up" => Key::ArrowUp,
        "Down" => Key::ArrowDown,
        "Left" => Key::ArrowLeft,
        "Right" => Key::ArrowRight,
        "Space" => Key::Space,
        "Enter" => Key::Enter,
        "Esc" => Key::Escape,
        "Tab" => Key::Tab,
        "Home" => Key::Home,
        "End" => Key::End,
        "PgUp" => Key::PageUp,
        "PgDn" => Key::PageDown,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Shift" => Key::Shift,
        "Ctrl" if cfg!(target_os = "macos") => Key::Super,
        "Ctrl" => Key::Control,
        letter => Key::Character(letter.into()),
    };
    let places = [("w", KeyCode::KeyW), ("a", KeyCode::KeyA), ("s", KeyCode::KeyS), ("d", KeyCode::KeyD)];
    (places.into_iter().find(|(letter, _)| *letter == name).map_or(KeyCode::F35, |(_, place)| place), key)
}
