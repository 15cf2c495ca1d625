//! Putting the shards of a matrix together. There may be more of them than a process can have open.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::journal::{Header, Journal};
use crate::{Shard, files};

/// The buffers of all the shards share about this much memory.
const BUFFER_BYTES: usize = 8 << 20;

/// The cells of a finished shard. The file is open only during a read.
struct Cells<'a> {
    index: u32,
    path: &'a Path,
    offset: u64,
}

impl Read for Cells<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut read = || -> io::Result<usize> {
            let mut file = File::open(self.path)?;
            file.seek(SeekFrom::Start(self.offset))?;
            match file.read(buffer)? {
                0 => Err(io::Error::other("this shard changed while it was read")),
                count => Ok(count),
            }
        };
        let count = read().map_err(|cause| files::error_in(self.path, cause))?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// The files that `words` name. The shells of Windows leave a pattern such as `part-*.shard` to the
/// program.
///
/// Only these words are taken for patterns, since in any other `*` is a game.
pub fn expanded(words: &[PathBuf]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for word in words {
        let count_before = paths.len();
        if !word.exists()
            && let Some(pattern) = word.to_str()
            && let Ok(matches) = glob::glob(pattern)
        {
            paths.extend(matches.filter_map(Result::ok));
        }
        if paths.len() == count_before {
            paths.push(word.clone());
        }
    }
    paths
}

/// Deals the cells of all the shards back into one temporary journal in `folder`.
pub fn merged(paths: &[PathBuf], folder: &Path) -> io::Result<Journal> {
    let mut shards = Vec::new();
    let mut first: Option<Header> = None;
    for path in paths {
        let shard = Journal::read_whole(path).map_err(|cause| files::error_in(path, cause))?;
        if let Some(first) = &first
            && let Some(cause) = shard.header.difference(first)
        {
            return Err(files::error_in(
                path,
                format!("this shard is of {cause} than {}", paths[0].display()),
            ));
        }
        shards.push(Cells {
            index: shard.header.shard.index,
            path,
            offset: shard.start,
        });
        first.get_or_insert(shard.header);
    }
    let header = first.ok_or_else(|| io::Error::other("there is no shard"))?;
    shards.sort_by_key(|shard| shard.index);
    check_each_is_given_once(&shards, header.shard.count)?;

    let buffer = (BUFFER_BYTES / shards.len()).clamp(1 << 10, 1 << 16);
    let mut readers: Vec<_> = shards
        .into_iter()
        .map(|cells| BufReader::with_capacity(buffer, cells))
        .collect();
    let header = Header {
        shard: Shard::WHOLE,
        ..header
    };
    let pair_count = header.pairs().count() as usize;
    let mut whole = Journal::temporary(header, folder)?;
    let mut lines = String::new();
    for place in (0..readers.len()).cycle().take(pair_count) {
        readers[place].read_line(&mut lines)?;
        if lines.len() >= 1 << 16 {
            whole.append(&std::mem::take(&mut lines))?;
        }
    }
    whole.append(&lines)?;
    Ok(whole)
}

fn check_each_is_given_once(sorted: &[Cells], count: u32) -> io::Result<()> {
    if let Some([_, twin]) = sorted.windows(2).find(|two| two[0].index == two[1].index) {
        return Err(files::error_in(
            twin.path,
            format!("shard {}/{count} is given twice", twin.index),
        ));
    }
    let mut given = sorted.iter().map(|shard| shard.index);
    for index in 1..=count {
        if given.next() != Some(index) {
            return Err(io::Error::other(format!(
                "shard {index}/{count} is missing"
            )));
        }
    }
    Ok(())
}
