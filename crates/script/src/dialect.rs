//! The dialects of the language, and the one table of where they differ.
//!
//! Whatever reads, computes or prints otherwise under [`Dialect::Cgsuite`] names its row of the
//! table when it asks. Each row has an example, which is run as a test in both dialects.

/// How to read and print the texts on which Upstar and CGSuite differ.
///
/// ```
/// use upstar_script::{Dialect, Session};
/// let mut standard = Session::new(Dialect::Standard);
/// assert_eq!(standard.game("3*2")?, standard.game("6")?);
/// let mut printed = Session::new(Dialect::CgsuiteOutput);
/// assert_eq!(printed.game("3*2")?, standard.game("3 + *2")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Upstar's own, in which what is printed reads back. As in CGSuite, `3*2` is 6 and `1^3` is 1.
    #[default]
    Standard,
    /// Games are read as CGSuite prints them: `3*2` is 3 + \*2, `1^3` is 1 + 3·↑, and `0.11` is
    /// ↑ + ↑².
    CgsuiteOutput,
    /// Scripts are read, and values are printed, as CGSuite does.
    Cgsuite,
}

impl Dialect {
    /// Whether it does as CGSuite does in this respect.
    #[inline]
    pub(crate) fn follows(self, _: Difference) -> bool {
        self == Dialect::Cgsuite
    }

    /// Whether a ruleset on undirected graphs reads no text but CGSuite's paths.
    #[doc(hidden)]
    pub fn takes_only_paths(self) -> bool {
        self.follows(Difference::GraphPositions)
    }
}

/// One respect in which the dialects differ.
pub(crate) struct Row {
    /// What CGSuite's dialect does, in a few words.
    pub about: &'static str,
    pub input: &'static str,
    /// What the input prints by default. `error` stands for any failure.
    pub standard: &'static str,
    /// What it prints in CGSuite's dialect.
    pub cgsuite: &'static str,
}

/// Declares the enum `Difference` and the table `DIFFERENCES`. A row is its name, what CGSuite
/// does, an input, and what that prints by default and in CGSuite's dialect.
macro_rules! differences {
    ($($name:ident $about:literal, $input:literal => $standard:literal / $cgsuite:literal;)*) => {
        /// The name of a row of the table.
        #[derive(Clone, Copy)]
        pub(crate) enum Difference {
            $($name),*
        }

        pub(crate) static DIFFERENCES: &[Row] = &[$(Row {
            about: $about,
            input: $input,
            standard: $standard,
            cgsuite: $cgsuite,
        }),*];
    };
}

differences! {
    // How programs are read.
    ClassNames "A class's name comes before any other, and cannot be assigned",
        "Rational := 4" => "4" / "error";
    GlobalsInClasses "A class sees no globals, and an unknown name in it is an error on loading",
        "k := 2; class C() def F := k; end C().F" => "2" / "error";
    AbstractClasses "A class without parentheses is abstract",
        "class C end C()" => "C()" / "error";
    StrictMembers "`override` must override, a field needs a value, members need different \
        names, and only a mutable class holds a mutable object",
        "class C() var log := MutableList(); end C()" => "C()" / "error";
    SignedCells "A cell holds -128 to 127, and not 0 to 255",
        "Strip.Empty(1).Updated(1, -7)[1]" => "error" / "-7";
    MisereBrackets "`*[n]` is always one heap, and never Conway's notation",
        "(*[32]).Birthday" => "4" / "32";

    // What built-ins give.
    ListedOptions "A built-in position lists its options in another order, with repeats, and with \
        a broken heap as a sum",
        "Kayles(1).Options" => "[Kayles.Position(0)]" / "[0]";
    EmptyCakes "A cake with a side of 0 can still be cut",
        "Cutcake(0,3).CanonicalForm" => "0" / "2";
    MisereOfValues "A sum or braces are simplified by normal play before misère play sees them",
        "(*2 + *2).MisereOutcomeClass" => "P" / "N";
    MisereOptions "The options of a misère game are a list",
        "(*[2]).Options" => "{*[0],*[1]}" / "[*[0],*[1]]";
    ShortGenus "A genus is cut short only for a generally tame or generally restive game",
        "(*[[[3],0],[[3,2]],2,1]).Genus" => "0^3" / "0^31";
    Walls "A wall is a trajectory: its mast, corners and slopes",
        "(+-1).Thermograph.Wall(Left)" => "[[-1,2],[1,0]]" / "Trajectory(0,[1],[0,-1])";
    GraphPositions "A ruleset on graphs takes only CGSuite's text, and Col ignores loops",
        r#"Col(":A-:A").CanonicalForm"# => "0" / "*";
    OrderOfGames "Short and misère games sort in another order",
        "[1 + *, ^].Sorted" => "[1*,^]" / "[^,1*]";
    Domains "`inf` has no `Floor` or `Ceiling`, and a negative integer has no `NimSum`",
        "inf.Floor" => "inf" / "error";
    Generators "`Random(seed)` is a generator, as `RandomGenerator(seed)` is in both",
        "Random(1)" => "1" / "Random.instance";
    StandingCompounds "Conjunctive and selective sums, and a product or an ordinal sum with a \
        position in it, are not evaluated",
        "3 ConjunctiveSum ^" => "1" / "3 ConjunctiveSum ^";
    NamedRulesets "A named ruleset equals the case of its general family that it stands for",
        r#"Kayles == TakeAndBreak("0.77")"# => "false" / "true";
    EndlessBoard "`FoxAndGeese` is `GenFoxAndGeese()`, whose board has no top row",
        "FoxAndGeese({(2,2)}, (8,2)).RightOptions.Size" => "2" / "4";
    FilteredLists "`Filter` of a `MutableList` gives a `MutableList`",
        "MutableList([1,2]).Filter(k -> k > 1)" => "[2]" / "MutableList(2)";
    ExtensibleOutput "`ToUnquotedOutput` gives an output that `Append` can extend",
        r#"o := "a".ToUnquotedOutput; o.Append(1.ToOutput); o"# => "error" / "a1";

    // How things are printed.
    PrintedCompounds "A sum prints as it was written, a negative goes inside it, and Cram is a \
        variant of Domineering",
        "[2 * '{0|1}', -('{3|1}' + 2)]"
            => "['{0|1}' + '{0|1}',-'{3|1}' - 2]" / "[2 * '{0|1}','{-1|-3}' + -2]";
    PrintedCollections "Entries and mutable collections print as text that does not read back",
        "[{1 => 2}.Head, MutableList([1,2])]"
            => "[MapEntry(1,2),MutableList([1,2])]" / "[1 => 2,MutableList(1, 2)]";
    BlankCells "`Nothing` in a table is a blank cell",
        "Table([[1, Nothing, 2]])" => "1 | Nothing | 2" / "1 |  | 2";
    PrintedGames "Games, uptimals and misère games print as text that may not read back",
        "[3 + *2, ^.UptimalExpansion, *[2] + *[2]]"
            => r#"[3+*2,Uptimal("0.1"),*[32]]"# / "[3*2,0.1,*[2[2]]]";
    PrintedGrids "A grid or a strip prints as a call of its class",
        "Grid.Empty(1,2)" => "Grid.FromRows([[0,0]])" / "Grid([[0,0]])";
    PrintedGraphs "A graph prints as its text alone, and a vertex as its label and neighbours",
        "[Graph.Cycle(3), Graph.Path(2)[1]]"
            => r#"[Graph.FromAdjacencyList([[3,2],[1,3],[2,1]]),Graph("-")[1]]"#
            / r#"[Graph(":A---:A"),Vertex(Nothing, [2])]"#;
    PrintedObjects "An object names its optional parameters, and only the class around it",
        "class C(a, b ? 2) end C(1)" => "C(1,2)" / "C(1, b => 2)";
    PrintedRulesets "A named ruleset and its positions print as those of its general family",
        "[Nim, Wythoff(2,7)]" => "[Nim,Wythoff.Position(2,7)]"
            / r#"[TakeAndBreak("0.[3]"),GenWythoff.Position((2,7))]"#;
    PrintedFunctions "A function prints as a lambda, spaced in one way",
        "(a,b) -> a*b" => "(a,b) -> a*b" / "(a, b) -> a * b";
    PrintedClasses "A class prints with its package, and an enum's instance without its class",
        "[Grid, Icon.Toad]" => "[Grid,Icon.Toad]" / "[⟪cgsuite.util.Grid⟫,Toad]";
}
