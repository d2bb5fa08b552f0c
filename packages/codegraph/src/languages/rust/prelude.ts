/** The parts of Rust's standard library that project values pass through. `awaited` is what `.await` gives. */

const each = (names: string, form: (name: string) => string) => names.split(" ").map(form).join("\n")
/** Methods that have the same generics, parameters and result. */
const fns = (names: string, rest: string) => each(names, (name) => `fn ${name}${rest};`)
const over = (item: string) => `impl Iterator<Item = ${item}>`
const ITEM = "Self::Item"

export const PRELUDE = `
trait Derived { ${fns("clone to_owned default deref deref_mut", "() -> Self")} }
${
  each(
    "Clone Copy Debug Default Display Drop Eq From Hash Ord PartialEq PartialOrd Send Sync",
    (name) => `type ${name} = Derived;`
  )
}
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T>; }
trait AsRef<T> { fn as_ref(self) -> T; }
trait AsMut<T> { fn as_mut(self) -> T; }
trait Borrow<T> { fn borrow(self) -> T; }
trait Deref { type Target; }
trait Future { type Output; fn awaited(self) -> Self::Output; }
trait IntoIterator { type Item; fn into_iter(self) -> ${over(ITEM)}; }
trait Iterator: IntoIterator<Item = ${ITEM}> {
  type Item;
  ${
    fns(
      "into_iter rev skip take step_by chain cloned copied peekable by_ref fuse cycle clone",
      `(self) -> ${over(ITEM)}`
    )
  }
  ${fns("filter skip_while take_while inspect", `(self, f: fn(${ITEM})) -> ${over(ITEM)}`)}
  ${fns("next next_back last nth peek min max", `(self) -> Option<${ITEM}>`)}
  ${fns("find rfind next_if min_by_key max_by_key", `(self, f: fn(${ITEM})) -> Option<${ITEM}>`)}
  ${fns("min_by max_by reduce", `(self, f: fn(${ITEM}, ${ITEM})) -> Option<${ITEM}>`)}
  ${fns("any all for_each try_for_each position rposition", `(self, f: fn(${ITEM})) -> bool`)}
  ${fns("filter_map flat_map map_while", `<U>(self, f: fn(${ITEM}) -> IntoIterator<Item = U>) -> ${over("U")}`)}
  fn map<U>(self, f: fn(${ITEM}) -> U) -> ${over("U")};
  fn find_map<U>(self, f: fn(${ITEM}) -> U) -> U;
  fn fold<U>(self, start: U, f: fn(U, ${ITEM})) -> U;
  fn partition(self, f: fn(${ITEM})) -> (Vec<${ITEM}>, Vec<${ITEM}>);
  fn enumerate(self) -> ${over(`(usize, ${ITEM})`)};
  fn zip<U>(self, other: IntoIterator<Item = U>) -> ${over(`(${ITEM}, U)`)};
  fn collect<C>(self) -> C;
}
${each("DoubleEndedIterator ExactSizeIterator", (name) => `trait ${name}: Iterator<Item = ${ITEM}> { type Item; }`)}
${each("Iter IterMut IntoIter Drain", (name) => `type ${name}<T> = ${over("T")};`)}
${each("Peekable Rev Cloned Copied", (name) => `type ${name}<T> = T;`)}

enum Option<T> { Some(T), None }
enum Result<T, E> { Ok(T), Err(E) }
use self::{Option::{Some, None}, Result::{Ok, Err}};
${
  each("Option Result", (name) => `impl<T, E> IntoIterator for ${name}<T, E> { type Item = T; }
impl<T, E> ${name}<T, E> {
  ${fns("unwrap expect unwrap_or unwrap_or_default get_or_insert get_or_insert_with insert", "(self) -> T")}
  ${fns("as_ref as_mut as_deref as_deref_mut cloned copied take replace or xor", "(self) -> Self")}
  ${fns("filter inspect is_some_and is_ok_and is_none_or", "(self, f: fn(T)) -> Self")}
  ${fns("iter iter_mut into_iter", `(self) -> ${over("T")}`)}
  ${fns("ok_or ok_or_else context with_context", "(self) -> Result<T>")}
  ${fns("map_or map_or_else", "<U>(self, default: _, f: fn(T) -> U) -> U")}
  fn unwrap_or_else(self, f: fn(E)) -> T;
  fn or_else(self, f: fn(E)) -> Self;
  fn ok(self) -> Option<T>;
  fn err(self) -> Option<E>;
  ${fns("unwrap_err expect_err", "(self) -> E")}
  fn map<U>(self, f: fn(T) -> U) -> ${name}<U, E>;
  fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
  fn and_then<U>(self, f: fn(T) -> U) -> U;
}`)
}
impl<T> Option<T> { fn flatten(self) -> T; }

${
  each("Slice Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet", (name) => `struct ${name}<T> {}
impl<T> IntoIterator for ${name}<T> { type Item = T; }
impl<T> ${name}<T> {
  ${fns("new with_capacity as_slice as_mut_slice as_ref split_off", "() -> Self")}
  ${fns("iter iter_mut drain difference intersection union", `(self) -> ${over("T")}`)}
  ${fns("get get_mut first first_mut last last_mut pop pop_front pop_back front back peek", "(self) -> Option<T>")}
  ${fns("index remove swap_remove", "(self) -> T")}
  ${fns("retain retain_mut sort_by_key sort_unstable_by_key binary_search_by", "(self, f: fn(T))")}
  ${fns("sort_by sort_unstable_by dedup_by", "(self, f: fn(T, T))")}
  ${fns("chunks windows", `(self) -> ${over("[T]")}`)}
  ${fns("split_first split_last", "(self) -> Option<(T, [T])>")}
  ${fns("len is_empty push insert extend contains clear", "(self)")}
  fn to_vec(self) -> Vec<T>;
}`)
}
impl<T> Deref for Vec<T> { type Target = [T]; }

enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
${
  each("OccupiedEntry VacantEntry", (name) => `struct ${name}<K, V> {}
impl<K, V> ${name}<K, V> { fn key(self) -> K; ${fns("get get_mut into_mut insert remove", "(self) -> V")} }`)
}
impl<K, V> Entry<K, V> { ${
  fns("or_insert or_insert_with or_default", "(self) -> V")
} fn and_modify(self, f: fn(V)) -> Self; }
${
  each("HashMap BTreeMap IndexMap", (name) => `struct ${name}<K, V> {}
impl<K, V> IntoIterator for ${name}<K, V> { type Item = (K, V); }
impl<K, V> ${name}<K, V> {
  ${fns("new with_capacity", "() -> Self")}
  ${fns("get get_mut remove shift_remove swap_remove insert", "(self) -> Option<V>")}
  ${fns("iter iter_mut drain range", `(self) -> ${over("(K, V)")}`)}
  ${fns("values values_mut into_values", `(self) -> ${over("V")}`)}
  ${fns("keys into_keys", `(self) -> ${over("K")}`)}
  fn entry(self) -> Entry<K, V>;
  fn index(self) -> V;
  fn retain(self, f: fn(K, V));
}`)
}

${
  each(
    "Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop Lazy LazyLock",
    (name) => `struct ${name}<T> {}
impl<T> ${name}<T> {
  type Target = T;
  fn new(value: T) -> Self;
  ${fns("as_ref as_mut into_owned deref deref_mut", "(self) -> T")}
}`
  )
}
${
  each("Cell RefCell Mutex RwLock OnceCell OnceLock Weak", (name) => `struct ${name}<T> {}
impl<T> ${name}<T> {
  fn new(value: T) -> Self;
  ${fns("borrow borrow_mut get_or_init take replace", "(self) -> T")}
  ${fns("lock try_lock read write upgrade", "(self) -> Guarded<T>")}
  ${fns("get get_mut into_inner", `(self) -> ${/Lock|Mutex|Once/.test(name) ? "Guarded<T>" : "T"}`)}
}`)
}
// The standard locks give a result, and those of other crates the guard itself.
struct Guarded<T> { }
impl<T> Guarded<T> { type Target = T; ${fns("unwrap expect", "(self) -> T")} }

${fns("take replace min max", "<T>(value: T) -> T")}
${fns("once repeat", `<T>(value: T) -> ${over("T")}`)}
`

export const COMMON_METHODS: ReadonlySet<string> = new Set(
  `add all and_then any append as_bytes as_mut as_ptr as_ref as_slice as_str borrow build bytes chain chars clear clone
  close cmp collect contains contains_key count deref drain drop entry eq expect extend filter find finish first flush
  fmt get get_mut hash id index insert into into_inner into_iter is_empty is_none is_some iter iter_mut join keys kind last
  len lines load lock map max min name next ok parse partial_cmp path peek poll pop push push_str read recv remove replace
  reserve retain send set sort split starts_with store take to_owned to_string trim try_into unwrap value values write
  write_all write_str borrow_mut clamp clone_from clone_into from try_from ge gt le lt ne type_id`.split(/\s+/)
)
