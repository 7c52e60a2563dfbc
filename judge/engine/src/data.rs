//! An input or an answer, as bytes.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridjudge_formats::MAX_FILE_BYTES;
use gridjudge_formats::decode;

const SHORT_FILE_BYTES: u64 = 256;
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// An input or an answer. It is cheap to clone, and a long file is read only when it is needed.
#[derive(Clone, Debug)]
pub enum Data {
    /// These bytes.
    Memory(Arc<Vec<u8>>),
    /// A file of this length.
    File(Arc<Path>, usize),
    /// A file that is cheaper to hold than to open again.
    ShortFile(Arc<Path>, Arc<Vec<u8>>),
}

impl Default for Data {
    fn default() -> Self {
        Self::Memory(Arc::default())
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(Arc::new(bytes))
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

#[cfg(unix)]
impl<'a> From<&'a Data> for gridjudge_runner::Input<'a> {
    fn from(data: &'a Data) -> Self {
        match data {
            Data::Memory(bytes) | Data::ShortFile(_, bytes) => Self::Bytes(bytes),
            Data::File(path, _) => Self::File(path),
        }
    }
}

impl Data {
    /// It is an error if the file is unreadable, or larger than [`MAX_FILE_BYTES`].
    pub fn file(path: &Path) -> Result<Self> {
        let open = || {
            let metadata = path.metadata()?;
            ensure!(metadata.is_file(), "it is not a file");
            ensure!(metadata.len() <= MAX_FILE_BYTES, "it is larger than the limit of 512 MiB");
            let mut file = std::fs::File::open(path)?;
            if metadata.len() > SHORT_FILE_BYTES {
                return Ok(Self::File(path.into(), metadata.len() as usize));
            }
            let mut bytes = vec![0; metadata.len() as usize];
            file.read_exact(&mut bytes)?;
            Ok(Self::ShortFile(path.into(), Arc::new(bytes)))
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    /// The file that it comes from, if any.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Memory(_) => None,
            Self::File(path, _) | Self::ShortFile(path, _) => Some(path),
        }
    }

    /// How many bytes it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Memory(bytes) | Self::ShortFile(_, bytes) => bytes.len(),
            Self::File(_, length) => *length,
        }
    }

    /// All of it.
    pub fn bytes(&self) -> Result<Arc<Vec<u8>>> {
        Ok(match self {
            Self::Memory(bytes) | Self::ShortFile(_, bytes) => Arc::clone(bytes),
            Self::File(path, _) => Arc::new(fs_err::read(&**path)?),
        })
    }

    /// All of it as UTF-8, or as UTF-16 after a byte-order mark. Other bytes become U+FFFD.
    pub fn text(&self) -> Result<String> {
        Ok(decode(&self.bytes()?).into_owned())
    }

    /// The same with LF for every line end and no byte-order mark, unless it is like that already.
    pub(crate) fn with_unix_line_ends(&self) -> Result<Option<Self>> {
        let has_marks = match self {
            Self::Memory(bytes) | Self::ShortFile(_, bytes) => has_windows_marks(&bytes[..])?,
            Self::File(path, _) => {
                has_windows_marks(BufReader::with_capacity(64 << 10, fs_err::File::open(&**path)?))?
            }
        };
        if !has_marks {
            return Ok(None);
        }
        let mut bytes = Arc::unwrap_or_clone(self.bytes()?);
        if bytes.starts_with(BYTE_ORDER_MARKS[0]) {
            bytes.drain(..BYTE_ORDER_MARKS[0].len());
        } else if BYTE_ORDER_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
            bytes = decode(&bytes).into_owned().into_bytes();
        }
        let mut follows_return = false;
        bytes.retain_mut(|byte| {
            let is_second_half = follows_return && *byte == b'\n';
            follows_return = *byte == b'\r';
            *byte = if follows_return { b'\n' } else { *byte };
            !is_second_half
        });
        Ok(Some(bytes.into()))
    }
}

fn has_windows_marks(mut reader: impl BufRead) -> std::io::Result<bool> {
    let start = reader.fill_buf()?;
    let mut has_marks = BYTE_ORDER_MARKS.iter().any(|mark| start.starts_with(mark));
    while let chunk @ [_, ..] = reader.fill_buf()?
        && !has_marks
    {
        has_marks = chunk.contains(&b'\r');
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(has_marks)
}
