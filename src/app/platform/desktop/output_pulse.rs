//! Plays the mixer through PulseAudio, or through PipeWire's server for it.
//!
//! The crate's `Client` is not used: it does not notice a stream that the server has killed.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use crate::app::platform::frame::lock;
use crate::app::platform::sound::{Mixer, RATE};

const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
/// How far ahead of the ear the mixer runs, in samples.
const LATENCY: u32 = RATE / 20;
/// A server that says nothing for this long has stopped playing.
const TIMEOUT: Duration = Duration::from_secs(3);

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Connection {
    fn open() -> Result<Self, Box<dyn Error>> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().ok_or("there is no sound server")?)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        let mut connection = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: protocol::AuthReply = connection.ask(&Command::Auth(protocol::AuthParams {
            version: protocol::MAX_VERSION,
            supports_shm: false,
            supports_memfd: false,
            // PulseAudio wants one of the right length even from a user whom it trusts.
            cookie: cookie.unwrap_or(vec![0; 256]),
        }))?;
        connection.version = reply.version.min(protocol::MAX_VERSION);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Nightmaze");
        connection.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(connection)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, protocol::ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Waits until the server wants more, and says how many bytes.
    fn await_request(&mut self) -> Result<u32, Box<dyn Error>> {
        loop {
            match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => return Ok(request.length),
                Command::PlaybackStreamKilled(_) => return Err("the device has gone".into()),
                _ => {}
            }
        }
    }
}

fn stream() -> protocol::PlaybackStreamParams {
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, c"Nightmaze");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format: protocol::SampleFormat::Float32Le, channels: 1, sample_rate: RATE },
        channel_map: protocol::ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: LATENCY * SAMPLE_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..protocol::PlaybackStreamParams::default()
    }
}

pub fn play_until_finished(mixer: &Arc<Mutex<Mixer>>) -> Result<(), Box<dyn Error>> {
    let mut connection = Connection::open()?;
    let stream: protocol::CreatePlaybackStreamReply = connection.ask(&Command::CreatePlaybackStream(stream()))?;
    let mut wanted = stream.requested_bytes;
    while !lock(mixer).is_finished() {
        let samples = lock(mixer).samples((wanted / SAMPLE_BYTES) as usize);
        let bytes: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
        // The protocol has no empty block.
        if !bytes.is_empty() {
            protocol::write_memblock(connection.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted = connection.await_request()?;
    }
    Ok(())
}
