//! The three standard streams. There are no other files.

use super::{DONE, Outcome, UNKNOWN, give};
use crate::Value::{self, Int, Reference as Object};
use crate::{Reference, Result, Vm};
use std::ops::Range;

impl Vm<'_> {
    /// The number of an open stream's descriptor.
    fn stream_number(&mut self, stream: Reference, to_read: bool) -> Result<i32> {
        let descriptor = self.field_named(stream, "fd")?.to().and_then(|descriptor| self.non_null(descriptor))?;
        match self.field_named(descriptor, "fd")?.to()? {
            ..0 => Err(self.throw("java/io/IOException", "Stream Closed")),
            number if to_read != (number == 0) => Err(self.throw("java/io/IOException", "Bad file descriptor")),
            number => Ok(number),
        }
    }

    fn byte_range(&mut self, array: Option<Reference>, offset: i32, length: i32) -> Result<(Reference, Range<usize>)> {
        let array = self.non_null(array)?;
        if offset < 0 || length < 0 || offset as usize + length as usize > self.length_of(array)? {
            return Err(self.throw_plain("java/lang/IndexOutOfBoundsException"));
        }
        Ok((array, offset as usize..offset as usize + length as usize))
    }

    pub(super) fn console_native(&mut self, name: &str, arguments: &[Value]) -> Outcome {
        match (name, arguments) {
            ("writeBytes", &[Object(Some(this)), Object(array), Int(offset), Int(length), _]) => {
                let ((array, range), stream) =
                    (self.byte_range(array, offset, length)?, self.stream_number(this, false)?);
                self.environment.write(stream, &self.heap[array].bytes()[range])?;
                DONE
            }
            ("write", &[Object(Some(this)), Int(byte), _]) => {
                let stream = self.stream_number(this, false)?;
                self.environment.write(stream, &[byte as u8])?;
                DONE
            }
            ("readBytes", &[Object(Some(this)), Object(array), Int(offset), Int(length)]) => {
                let ((array, range), _) = (self.byte_range(array, offset, length)?, self.stream_number(this, true)?);
                let bytes = self.environment.read(range.len())?;
                self.heap[array].bytes_mut()[range][..bytes.len()].copy_from_slice(&bytes);
                give(if bytes.is_empty() && length > 0 { -1 } else { bytes.len() as i32 })
            }
            ("read0", &[Object(Some(this))]) => {
                self.stream_number(this, true)?;
                give(self.environment.read(1)?.first().map_or(-1, |&byte| i32::from(byte)))
            }
            ("available0", &[Object(Some(this))]) => self.stream_number(this, true).and(give(0)),
            ("open0", &[_, Object(Some(path)), ..]) => {
                Err(self.throw("java/io/FileNotFoundException", self.text(path)? + " (Cezve has no file system)"))
            }
            ("isRegularFile0" | "getAppend", _) => give(false),
            ("getHandle", _) => give(-1_i64),
            ("close0", &[Object(Some(this))]) => self.set_field_named(this, "fd", -1).and(DONE),
            _ => UNKNOWN,
        }
    }
}
