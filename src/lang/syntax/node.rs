use pest::iterators::Pair;

use super::Rule;
use crate::base::diagnostic::Span;

/// A node of pest's parse tree, which knows where it stands in the source.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub pair: Pair<'a, Rule>,
    /// The piece of the source that pest was given.
    pub piece: &'a Span,
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'a str {
        self.pair.as_str()
    }

    /// Ends with the node's last token. pest's span would include the blanks before an absent optional part.
    pub fn span(&self) -> Span {
        let mut last = self.pair.clone();
        while let Some(child) = last.clone().into_inner().next_back() {
            last = child;
        }
        self.piece.part(self.pair.as_span().start()..last.as_span().end())
    }

    /// The span of a string or a character, without its quotes.
    pub fn unquoted(&self) -> Span {
        self.span().part(1..self.text().len() - 1)
    }

    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let piece = self.piece;
        self.pair.clone().into_inner().map(move |pair| Node { pair, piece })
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Node<'a>> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// A child that the grammar requires.
    pub fn child(&self, rule: Rule) -> Node<'a> {
        self.nth(rule, 0)
    }

    pub fn nth(&self, rule: Rule, index: usize) -> Node<'a> {
        self.all(rule).nth(index).expect("the grammar requires this child")
    }

    pub fn first(&self) -> Node<'a> {
        self.children().next().expect("the grammar requires a child")
    }

    pub fn last(&self) -> Node<'a> {
        self.children().last().expect("the grammar requires a child")
    }

    pub fn name(&self) -> Span {
        self.child(Rule::name).span()
    }

    pub fn names(&self) -> Vec<Span> {
        self.all(Rule::name).map(|name| name.span()).collect()
    }
}
