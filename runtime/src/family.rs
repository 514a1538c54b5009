//! Families: tools whose members exist only at run time.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;
use toolspec_contract::{Hints, Parameter};

use crate::api::FamilyDefinition;
use crate::tool::Tool;
use crate::wiring::Reply;
use crate::{Caller, Context, Error, Failure, Internal, Object, User};

/// The type that the generator emits for a family, in the API's `families` module.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a family of the spec",
    note = "the generated API has a type for each family in its `families` module"
)]
pub trait Family: 'static {
    /// What a member's call answers with.
    type Output: Send;

    /// What the spec says of the family.
    fn definition() -> &'static FamilyDefinition;

    #[doc(hidden)]
    fn reply(output: Self::Output) -> Result<Reply, Failure>;
}

/// A stored definition that is a tool of a family. Derive it.
pub trait Member: Any + Send + Sync {
    /// The family that it belongs to.
    type Family: Family;

    /// What stands for `{id}` in the family's name.
    fn id(&self) -> String;

    /// What the listing says of it. This is asked when it is first listed and first called, and may not change.
    fn describe(&self) -> MemberDescription;
}

/// What the listing says of a member.
#[derive(Clone, Debug)]
pub struct MemberDescription {
    /// A name for people.
    pub title: Option<String>,
    /// What it does.
    pub description: Option<String>,
    /// The JSON Schema of its arguments, which is also enforced.
    pub input_schema: Value,
    /// Its own hints, in place of the family's.
    pub hints: Option<Hints>,
}

/// What `#[member(inputs)]` can stand on.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe a tool's inputs",
    note = "use a `Vec<toolspec::Parameter>`, or a `toolspec::Value` that holds a JSON Schema"
)]
pub trait InputSchema {
    /// The JSON Schema of the arguments.
    fn input_schema(&self) -> Value;
}

impl InputSchema for Value {
    fn input_schema(&self) -> Value {
        self.clone()
    }
}

impl InputSchema for Vec<Parameter> {
    fn input_schema(&self) -> Value {
        Parameter::object_schema(self)
    }
}

/// Lists and runs the members of the family `F`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not handle the family `{F}`",
    note = "write `impl toolspec::FamilyHandler<{F}> for {Self}`"
)]
pub trait FamilyHandler<F: Family, C: Caller = User>: Send + Sync + 'static {
    /// The stored definition.
    type Member: Member<Family = F>;

    /// The members that this caller has. It decides both what is listed and what can be called, and runs
    /// for each listing and call, so keep a [`Members`] and clone it.
    fn members(
        &self,
        cx: &Context<C>,
    ) -> impl Future<Output = Result<Members<Self::Member>, Internal>> + Send;

    /// Runs a member. The arguments are valid for its schema, and hold its top-level defaults.
    fn call(
        &self,
        cx: &Context<C>,
        member: &Self::Member,
        arguments: Object,
    ) -> impl Future<Output = Result<F::Output, Error<F>>> + Send;
}

/// A family's members as tools, by id.
pub(crate) type Roster = Arc<IndexMap<String, Arc<Tool>>>;

/// A snapshot of a family's members, in listing order. Cloning it is cheap.
///
/// A member's entry in the listing and its validator are made once, and shared by every snapshot that
/// holds it. A member whose name or schema would break clients is logged, and neither listed nor callable.
pub struct Members<M> {
    pub(crate) roster: Roster,
    member: PhantomData<fn() -> M>,
}

impl<M: Member> Members<M> {
    /// Adds a member, or replaces the one that has its id.
    pub fn insert(&mut self, member: M) {
        let id = member.id();
        let tool = Tool::member(M::Family::definition(), &id, Arc::new(member));
        Arc::make_mut(&mut self.roster).insert(id, Arc::new(tool));
    }

    /// Removes the member with this id, and says whether there was one.
    pub fn remove(&mut self, id: &str) -> bool {
        Arc::make_mut(&mut self.roster).shift_remove(id).is_some()
    }

    /// The member with this id.
    pub fn get(&self, id: &str) -> Option<&M> {
        self.roster.get(id)?.definition()
    }

    /// The members, in order.
    pub fn iter(&self) -> impl Iterator<Item = &M> {
        self.roster.values().filter_map(|tool| tool.definition())
    }

    /// The members that `keep` accepts.
    #[must_use]
    pub fn filter(&self, mut keep: impl FnMut(&M) -> bool) -> Self {
        let kept = self.roster.iter().filter(|(_, tool)| tool.definition().is_some_and(&mut keep));
        Self {
            roster: Arc::new(kept.map(|(id, tool)| (id.clone(), tool.clone())).collect()),
            member: PhantomData,
        }
    }
}

impl<M: Member + PartialEq> Members<M> {
    /// A snapshot of `members`, in their order. One that this snapshot has too keeps its entry and its validator.
    #[must_use]
    pub fn renewed(&self, members: impl IntoIterator<Item = M>) -> Self {
        let mut roster = IndexMap::with_capacity(self.roster.len());
        for member in members {
            let id = member.id();
            let tool = match self.roster.get(&id) {
                Some(known) if known.definition() == Some(&member) => known.clone(),
                _ => Arc::new(Tool::member(M::Family::definition(), &id, Arc::new(member))),
            };
            roster.insert(id, tool);
        }
        Self { roster: Arc::new(roster), member: PhantomData }
    }
}

impl<M: Member> FromIterator<M> for Members<M> {
    fn from_iter<I: IntoIterator<Item = M>>(definitions: I) -> Self {
        let mut members = Self::default();
        definitions.into_iter().for_each(|member| members.insert(member));
        members
    }
}

impl<M> Default for Members<M> {
    fn default() -> Self {
        Self { roster: Roster::default(), member: PhantomData }
    }
}

impl<M> Clone for Members<M> {
    fn clone(&self) -> Self {
        Self { roster: self.roster.clone(), member: PhantomData }
    }
}

/// A [`Member`] of any family.
pub(crate) trait AnyMember: Any + Send + Sync {
    fn describe(&self) -> MemberDescription;
}

impl<M: Member> AnyMember for M {
    fn describe(&self) -> MemberDescription {
        Member::describe(self)
    }
}
