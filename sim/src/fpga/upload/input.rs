//! Input that never makes the uploader wait, so that the board's other threads can run.

use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

/// Standard input, which gives `WouldBlock` when nothing has been typed. It is left alone until it is first read.
#[derive(Default)]
pub struct PolledInput {
    chunks: Option<Receiver<io::Result<Vec<u8>>>>,
    chunk: io::Cursor<Vec<u8>>,
}

fn start_reading() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = sync_channel(1);
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        loop {
            let chunk = io::stdin().read(&mut buffer).map(|count| buffer[..count].to_vec());
            let is_last = !chunk.as_ref().is_ok_and(|chunk| !chunk.is_empty());
            if sender.send(chunk).is_err() || is_last {
                return;
            }
        }
    });
    receiver
}

impl Read for PolledInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.get_or_insert_with(start_reading).try_recv() {
                Ok(chunk) => self.chunk = io::Cursor::new(chunk?),
                Err(TryRecvError::Empty) => return Err(ErrorKind::WouldBlock.into()),
                Err(TryRecvError::Disconnected) => {}
            }
        }
        self.chunk.read(buffer)
    }
}
