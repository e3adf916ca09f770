//! The names that formulas may use. The simulation fills it; this crate knows none of them.

use std::collections::BTreeMap;
use std::rc::Rc;

/// The simulation's own number for something that it can read out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Input(pub u32);

/// The simulation's own number for a kind of row: a person, a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope(pub u32);

/// The texts of a named value such as `title`. Its column holds indexes into them.
pub type Labels = Rc<[String]>;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub input: Input,
    pub labels: Option<Labels>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Collection {
    pub scope: Scope,
    pub member: Option<Input>,
}

/// Names by scope, held in lower case. The scope `None` holds the globals.
#[derive(Debug, Default)]
pub struct Vocabulary {
    names: BTreeMap<Option<Scope>, BTreeMap<String, Name>>,
    parents: BTreeMap<Scope, Scope>,
    pub(crate) collections: BTreeMap<String, Collection>,
    pub(crate) absent: BTreeMap<String, String>,
}

impl Vocabulary {
    /// Adds a name, or returns false if the scope or the globals already have it.
    ///
    /// A dotted name is added whole, and `has(home)` is the name `"has(home)"`.
    pub fn add(
        &mut self,
        scope: Option<Scope>,
        name: &str,
        input: Input,
        labels: Option<Labels>,
    ) -> bool {
        let name = name.to_lowercase();
        let free = self.find(None, &name).is_none()
            && self.names.get(&scope).is_none_or(|names| !names.contains_key(&name));
        if free {
            self.names.entry(scope).or_default().insert(name, Name { input, labels });
        }
        free
    }

    /// Gives `scope` all of `parent`'s names as well.
    pub fn extend(&mut self, scope: Scope, parent: Scope) {
        self.parents.insert(scope, parent);
    }

    /// Adds a collection for aggregates. Rows where `member` reads 0 are left out of it.
    pub fn add_collection(&mut self, name: &str, scope: Scope, member: Option<Input>) {
        self.collections.insert(name.to_lowercase(), Collection { scope, member });
    }

    /// Notes a name of the language that means nothing here, and the hint for whoever uses it.
    pub fn add_absent(&mut self, name: &str, hint: &str) {
        self.absent.insert(name.to_lowercase(), hint.to_owned());
    }

    /// Each collection with its scope.
    pub fn collections(&self) -> impl Iterator<Item = (&str, Scope)> {
        self.collections.iter().map(|(name, collection)| (name.as_str(), collection.scope))
    }

    /// For completion: the names of every scope, the collections, and how each function is called.
    pub fn words(&self) -> Vec<String> {
        let names = self.names.values().flat_map(BTreeMap::keys).chain(self.collections.keys());
        let aggregates =
            ["count(collection, condition)", "sum(collection, value)", "mean(collection, value)"];
        let usages = crate::function::FUNCTIONS.iter().map(|function| function.usage);
        names.cloned().chain(usages.chain(aggregates).map(str::to_owned)).collect()
    }

    pub(crate) fn find(&self, scope: Option<Scope>, name: &str) -> Option<&Name> {
        self.tables(scope).find_map(|names| names.get(name))
    }

    pub(crate) fn names(&self, scope: Option<Scope>) -> impl Iterator<Item = &str> {
        self.tables(scope).flat_map(|names| names.keys().map(String::as_str))
    }

    fn tables(&self, scope: Option<Scope>) -> impl Iterator<Item = &BTreeMap<String, Name>> {
        let parent =
            |scope: &Option<Scope>| self.parents.get(scope.as_ref()?).map(|&parent| Some(parent));
        std::iter::successors(Some(scope), parent).filter_map(|scope| self.names.get(&scope))
    }
}
