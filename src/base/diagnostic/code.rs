//! The stable code of each kind of problem. `docs/diagnostics.md` describes them.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// A kind of problem. Its name never changes, so scripts may rely on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The name shown in messages and in JSON, such as `unknown-name`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    UnreadableFile = "unreadable-file",
    UnwritableFile = "unwritable-file",
    CannotServe = "cannot-serve",
    NotText = "not-text",
    WrongFile = "wrong-file",
    UnknownGame = "unknown-game",

    Syntax = "syntax",
    UnclosedBracket = "unclosed-bracket",
    UnmatchedBracket = "unmatched-bracket",
    UnclosedQuote = "unclosed-quote",
    ForeignSyntax = "foreign-syntax",
    NumberTooLarge = "number-too-large",

    MissingParent = "missing-parent",
    ExtendsCycle = "extends-cycle",
    ParentConflict = "parent-conflict",
    MissingOverride = "missing-override",
    NothingToOverride = "nothing-to-override",
    NothingToRemove = "nothing-to-remove",

    UnknownName = "unknown-name",
    UnknownAction = "unknown-action",
    UnknownSetting = "unknown-setting",
    Duplicate = "duplicate",
    Circular = "circular",
    TypeMismatch = "type-mismatch",
    WrongArguments = "wrong-arguments",
    NotAvailable = "not-available",
    NotAssignable = "not-assignable",
    Misplaced = "misplaced",
    Incomplete = "incomplete",
    BadPicture = "bad-picture",
    BadValue = "bad-value",
    UnboundedChoice = "unbounded-choice",
    StartOffBoard = "start-off-board",

    RunTime = "run-time",
    IllegalAction = "illegal-action",
    MissingAction = "missing-action",
    ExpectFailed = "expect-failed",

    BadMap = "bad-map",
    BadPosition = "bad-position",
    BadJudgeInput = "bad-judge-input",
    UnfitRules = "unfit-rules",

    BadAgent = "bad-agent",
    BotNotStarted = "bot-not-started",
    BadMessage = "bad-message",
    BadTournament = "bad-tournament",
    Unsolvable = "unsolvable",

    LimitFileSize = "limit-file-size",
    LimitNesting = "limit-nesting",
    LimitOperators = "limit-operators",
    LimitExtends = "limit-extends",
    LimitPlayers = "limit-players",
    LimitMembers = "limit-members",
    LimitBoard = "limit-board",
    LimitState = "limit-state",
    LimitCode = "limit-code",
    LimitChoices = "limit-choices",
    LimitDraws = "limit-draws",
    LimitWork = "limit-work",
    LimitSolve = "limit-solve",
    LimitDiagnostics = "limit-diagnostics",

    Unused = "unused",
    Unaffordable = "unaffordable",
    NeverLegal = "never-legal",
    NeverEqual = "never-equal",
    NoEnding = "no-ending",
    DiscardedExtension = "discarded-extension",
    DoubtfulMap = "doubtful-map",
    LeftoverActions = "leftover-actions",
    WastedAction = "wasted-action",
    OtherRules = "other-rules",
    ChangedBot = "changed-bot",
    OverAtStart = "over-at-start",
    SameRows = "same-rows",
    SameBranch = "same-branch",
}

impl Code {
    /// Whether problems of this kind are warnings, which do not stop a command.
    pub fn is_warning(self) -> bool {
        matches!(
            self,
            Code::Unused
                | Code::Unaffordable
                | Code::NeverLegal
                | Code::NeverEqual
                | Code::NoEnding
                | Code::DiscardedExtension
                | Code::DoubtfulMap
                | Code::LeftoverActions
                | Code::WastedAction
                | Code::OtherRules
                | Code::ChangedBot
                | Code::OverAtStart
                | Code::SameRows
                | Code::SameBranch
        )
    }
}
