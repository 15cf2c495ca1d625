//! The state of a search in a file, from which it can go on.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{FindKey, Finds, Search, Searchable};
use crate::{Shard, files};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Versioned {
    upstar_search: u64,
}

#[derive(Serialize, Deserialize)]
struct State {
    upstar_search: u64,
    input: Value,
    done: usize,
    best: Vec<FindKey>,
    skipped: u64,
    bounded: u64,
}

/// The file that keeps the state of one search.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Finds, Goal, Scope, Search, SearchFile, Shard, Unanswered};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
/// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
/// let folder = tempfile::tempdir()?;
/// let file = SearchFile::new(folder.path().join("state.json"), &"Domineering 2x2")?;
/// file.save(&finds)?;
/// assert_eq!(file.load(&search)?.best[0].key, finds.best[0].key);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SearchFile {
    path: PathBuf,
    input: Value,
}

impl SearchFile {
    /// `input` is all that the results depend on. A file that was saved with another is refused.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Finds, Goal, Scope, Search, SearchFile, Shard, Unanswered};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
    /// let folder = tempfile::tempdir()?;
    /// let file = SearchFile::new(folder.path().join("state.json"), &"Domineering 2x2")?;
    /// file.save(&finds)?;
    /// let other = SearchFile::new(folder.path().join("state.json"), &"Cram 2x2")?;
    /// assert!(other.load(&search).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(path: PathBuf, input: &impl Serialize) -> io::Result<SearchFile> {
        Ok(SearchFile {
            path,
            input: serde_json::to_value(input)?,
        })
    }

    /// How far the search had got, which is nowhere if there is no file yet.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Goal, Scope, Search, SearchFile};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// let folder = tempfile::tempdir()?;
    /// let file = SearchFile::new(folder.path().join("state.json"), &"Domineering 2x2")?;
    /// assert_eq!(file.load(&search)?.done, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load<R: Searchable>(&self, search: &Search<R>) -> io::Result<Finds<R::Position>> {
        if !self.path.exists() {
            return Ok(Finds::default());
        }
        let bytes =
            std::fs::read(&self.path).map_err(|cause| files::error_in(&self.path, cause))?;
        self.read(&bytes, search)
            .map_err(|cause| files::error_in(&self.path, cause))
    }

    fn read<R: Searchable>(
        &self,
        bytes: &[u8],
        search: &Search<R>,
    ) -> Result<Finds<R::Position>, &'static str> {
        let damaged = "this state is damaged, or one of its positions met a limit";
        let Versioned { upstar_search } =
            serde_json::from_slice(bytes).map_err(|_| "this is not the state of a search")?;
        if upstar_search > VERSION {
            return Err("a later version of Upstar wrote this file");
        }
        let state: State = serde_json::from_slice(bytes).map_err(|_| damaged)?;
        if state.input != self.input {
            return Err(
                "this is the state of another search; run that as before, or delete it to start \
                 again",
            );
        }
        if state.done > search.unit_count(Shard::WHOLE) {
            return Err(damaged);
        }
        let best = search.recall(state.best).map_err(|_| damaged)?.best;
        Ok(Finds {
            best,
            done: state.done,
            skipped: state.skipped,
            bounded: state.bounded,
        })
    }

    /// Replaces the file whole.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Finds, Goal, Scope, Search, SearchFile, Shard, Unanswered};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
    /// let folder = tempfile::tempdir()?;
    /// let file = SearchFile::new(folder.path().join("state.json"), &"Domineering 2x2")?;
    /// file.save(&finds)?;
    /// assert_eq!(file.load(&search)?.done, finds.done);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save<P>(&self, finds: &Finds<P>) -> io::Result<()> {
        let state = State {
            upstar_search: VERSION,
            input: self.input.clone(),
            done: finds.done,
            best: finds.best.iter().map(|find| find.key.clone()).collect(),
            skipped: finds.skipped,
            bounded: finds.bounded,
        };
        files::replace(&self.path, |file| {
            writeln!(file, "{}", serde_json::to_string(&state)?)
        })
    }
}
