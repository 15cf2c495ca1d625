//! The two ways to write a graph: as a list, `..L 0-1,1-2`, and as CGSuite's paths, `.:A-.-L;.:A(-R;-.)`.

use rustc_hash::FxHashMap;
use upstar_values::budget;

use super::{Link, Network};
use crate::Misread;

struct Reader<'a> {
    text: &'a str,
    place: usize,
    labels: &'a str,
    colours: &'a str,
    network: Network,
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<char> {
        budget::tick();
        self.place = self.text.len() - self.text[self.place..].trim_start().len();
        self.text[self.place..].chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.place += usize::from(found);
        found
    }

    fn fault(&self, wanted: &str) -> Misread {
        Misread::at(
            self.text,
            self.place,
            format!("expected {wanted} here in the graph"),
        )
    }

    fn letter(&mut self, letters: &str, role: &str) -> Result<u8, Misread> {
        let found = self.peek().and_then(|symbol| {
            letters
                .chars()
                .find(|letter| letter.eq_ignore_ascii_case(&symbol))
        });
        let letter =
            found.ok_or_else(|| self.fault(&format!("{role}, which is one of `{letters}`,")))?;
        self.place += 1;
        Ok(letter as u8)
    }

    fn run(&mut self, belongs: fn(char) -> bool) -> &str {
        let start = self.place;
        self.place = self.text.len() - self.text[start..].trim_start_matches(belongs).len();
        &self.text[start..self.place]
    }

    fn numbered_vertex(&mut self) -> Result<u32, Misread> {
        let (count, _) = (self.network.labels.len(), self.peek());
        let start = self.place;
        let vertex = self
            .run(|symbol| symbol.is_ascii_digit())
            .parse()
            .ok()
            .filter(|&vertex: &u32| (vertex as usize) < count);
        vertex.ok_or_else(|| {
            Misread::at(
                self.text,
                start,
                format!("expected a vertex here, from 0 to {}", count.max(1) - 1),
            )
        })
    }

    fn list(&mut self) -> Result<(), Misread> {
        while self.peek().is_some_and(|symbol| !symbol.is_ascii_digit()) {
            let label = self.letter(self.labels, "a vertex")?;
            self.network.labels.push(label);
        }
        while self.peek().is_some() {
            let (from, colour) = (
                self.numbered_vertex()?,
                self.letter(self.colours, "an edge")?,
            );
            let ends = [from, self.numbered_vertex()?];
            self.network.links.push(Link { ends, colour });
            self.eat(',');
        }
        Ok(())
    }

    /// A letter, perhaps with a name such as `:A`, `:B12` or `:{top}`; a free vertex needs no letter.
    fn named_vertex(&mut self, names: &mut FxHashMap<String, u32>) -> Result<u32, Misread> {
        let label = self.letter(self.labels, "a vertex").ok();
        let (start, mut vertex) = (self.place, self.network.labels.len() as u32);
        if self.eat(':') {
            if self.eat('{') {
                self.run(|symbol| symbol != '}');
                self.eat('}')
                    .then_some(())
                    .ok_or_else(|| self.fault("`}`"))?;
            } else {
                self.peek()
                    .filter(char::is_ascii_alphabetic)
                    .ok_or_else(|| self.fault("a name"))?;
                self.place += 1;
                self.run(|symbol| symbol.is_ascii_digit());
            }
            let name = self.text[start..self.place]
                .trim_start_matches([':', ' ', '{'])
                .trim_end_matches([' ', '}']);
            vertex = *names.entry(name.into()).or_insert(vertex);
        }
        match (self.network.labels.get(vertex as usize), label) {
            (None, label) => self.network.labels.push(label.unwrap_or(b'.')),
            (Some(&old), Some(new)) if old != new => {
                return Err(Misread::at(
                    self.text,
                    start,
                    "this vertex had another letter before",
                ));
            }
            _ => {}
        }
        Ok(vertex)
    }

    fn paths(&mut self) -> Result<(), Misread> {
        let (mut names, mut forks, mut last) = (FxHashMap::default(), Vec::new(), None);
        while self.peek().is_some() {
            if self.eat(';') {
                last = forks.last().copied();
            } else if last.is_some() && self.eat('(') {
                forks.extend(last);
            } else if !forks.is_empty() && self.eat(')') {
                last = forks.pop();
            } else {
                let colour = last
                    .map(|_| self.letter(self.colours, "an edge"))
                    .transpose()?;
                let vertex = self.named_vertex(&mut names)?;
                self.network
                    .links
                    .extend(last.replace(vertex).zip(colour).map(|(from, colour)| Link {
                        ends: [from, vertex],
                        colour,
                    }));
            }
        }
        if forks.is_empty() {
            Ok(())
        } else {
            Err(self.fault("`)`"))
        }
    }
}

impl Network {
    /// Reads either form. The vertices and edges may have the letters of `labels` and `colours`.
    pub(crate) fn parse(text: &str, labels: &str, colours: &str) -> Result<Network, Misread> {
        let mut reader = Reader {
            text,
            place: 0,
            labels,
            colours,
            network: Network::default(),
        };
        let has = |letters: &str, symbol: char| {
            letters
                .chars()
                .any(|letter| letter.eq_ignore_ascii_case(&symbol))
        };
        let other = text
            .chars()
            .find(|&symbol| !symbol.is_whitespace() && !has(labels, symbol));
        if other.is_none_or(|symbol| symbol.is_ascii_digit()) {
            reader.list()
        } else {
            reader.paths()
        }?;
        Ok(reader.network)
    }

    /// As a list.
    pub fn to_text(&self) -> String {
        let links: Vec<String> = self.links.iter().map(Link::to_string).collect();
        format!(
            "{} {}",
            String::from_utf8_lossy(&self.labels),
            links.join(",")
        )
        .trim_end()
        .to_owned()
    }
}
