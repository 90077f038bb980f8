//! The program's three standard streams.

use anyhow::{Context, Result};
use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::rc::Rc;

/// What a shell reports for a process that wrote to a closed pipe.
pub const BROKEN_PIPE: i32 = 141;

pub struct Console {
    pub input: Box<dyn BufRead>,
    pub output: Box<dyn Write>,
    pub errors: Box<dyn Write>,
}

impl Console {
    /// This process's own streams.
    pub fn standard() -> Console {
        Console {
            input: Box::new(BufReader::new(io::stdin())),
            output: Box::new(io::stdout()),
            errors: Box::new(io::stderr()),
        }
    }

    /// No input, and output that goes nowhere.
    pub fn silent() -> Console {
        Console { input: Box::new(io::empty()), output: Box::new(io::sink()), errors: Box::new(io::sink()) }
    }

    /// Writes to stream 1 or 2, and returns whether it still has a reader.
    pub(crate) fn print(&mut self, stream: u32, bytes: &[u8]) -> Result<bool> {
        let stream = if stream == 2 { &mut self.errors } else { &mut self.output };
        match stream.write_all(bytes).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            written => written.map(|()| true).context("can't write the program's output"),
        }
    }

    /// Reads up to so many bytes, or to a newline.
    pub(crate) fn read_line(&mut self, most: u64) -> Result<Vec<u8>> {
        self.poll_line(most)?.context("can't read the program's input, which is set not to block")
    }

    /// The same, or nothing if the input would have to wait.
    pub(crate) fn poll_line(&mut self, most: u64) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        match self.input.by_ref().take(most).read_until(b'\n', &mut line) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Some(line).filter(|line| !line.is_empty())),
            read => read.map(|_| Some(line)).context("can't read the program's input"),
        }
    }

    /// This console, and a silent one that reads the same input.
    pub fn with_follower(self) -> [Console; 2] {
        let shared = Rc::new(RefCell::new(RecordedInput { source: self.input, seen: Vec::new() }));
        let reader = || Box::new(BufReader::new(SharedInput { shared: shared.clone(), position: 0 }));
        [Console { input: reader(), ..self }, Console { input: reader(), ..Console::silent() }]
    }
}

struct RecordedInput {
    source: Box<dyn BufRead>,
    seen: Vec<u8>,
}

struct SharedInput {
    shared: Rc<RefCell<RecordedInput>>,
    position: usize,
}

impl Read for SharedInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let RecordedInput { source, seen } = &mut *self.shared.borrow_mut();
        if self.position == seen.len() {
            source.read_until(b'\n', seen)?;
        }
        let count = (&seen[self.position..]).read(buffer)?;
        self.position += count;
        Ok(count)
    }
}

/// An output stream whose clones share what was written.
#[derive(Clone, Default)]
pub struct Captured(Rc<RefCell<Vec<u8>>>);

impl Captured {
    /// Removes what has been written so far.
    pub(crate) fn take(&self) -> Vec<u8> {
        self.0.take()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0.borrow()).into_owned()
    }
}

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to two streams.
pub struct Both(pub Box<dyn Write>, pub Captured);

impl Write for Both {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
