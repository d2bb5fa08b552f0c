/** The parts of .NET that project values pass through. `element__` is what `foreach` yields, `awaited__` what `await` does. */

const each = (names: string, form: (name: string) => string) => names.split(" ").map(form).join("\n")

export const PRELUDE = `
delegate void Action(); delegate void Action<A>(A a); delegate void Action<A, B>(A a, B b);
delegate R Func<R>(); delegate R Func<A, R>(A a); delegate R Func<A, B, R>(A a, B b);
delegate bool Predicate<A>(A a);
class IEnumerable<T> {
  T element__ { get; } IEnumerator<T> GetEnumerator(); List<T> ToList(); T[] ToArray(); T ElementAt(int i);
  ${each("First Last Single", (name) => `T ${name}(Predicate<T> f = null); T ${name}OrDefault(Predicate<T> f = null);`)}
  ${each("Any All Count", (name) => `${name === "Count" ? "int" : "bool"} ${name}(Predicate<T> f = null);`)}
  ${
    each(
      "Where OrderBy OrderByDescending ThenBy Skip Take Distinct Concat",
      (name) => `IEnumerable<T> ${name}(Predicate<T> f = null);`
    )
  }
  IEnumerable<R> Select<R>(Func<T, R> f); IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> f);
  IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>();
}
class IEnumerator<T> { T Current { get; } }
${
  each(
    "ICollection IReadOnlyCollection IQueryable IAsyncEnumerable ISet",
    (name) => `class ${name}<T> : IEnumerable<T> {}`
  )
}
${
  each(
    "IList IReadOnlyList Array Span ReadOnlySpan",
    (name) => `class ${name}<T> : ICollection<T> { T this[int i] { get; } }`
  )
}
class List<T> : IList<T>, IReadOnlyList<T> { T Find(Predicate<T> f); void ForEach(Action<T> f); }
class HashSet<T> : ISet<T> {}
class Queue<T> : IEnumerable<T> { T Peek(); T Dequeue(); }
class Stack<T> : IEnumerable<T> { T Peek(); T Pop(); }
class KeyValuePair<K, V> { K Key; V Value; }
class IDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> { V this[K k] { get; } ICollection<K> Keys; ICollection<V> Values; }
${
  each(
    "Dictionary IReadOnlyDictionary SortedDictionary ConcurrentDictionary",
    (name) => `class ${name}<K, V> : IDictionary<K, V> {}`
  )
}
${
  each(
    "Task ValueTask",
    (name) => `class ${name}<T> { T awaited__ { get; } T Result; ${name}<T> ConfigureAwait(bool b); }`
  )
}
class twin__ {}
class Lazy<T> { T Value; }
`

export const COMMON_METHODS: ReadonlySet<string> = new Set(
  `Add AddRange All Any Append Build Cancel Clear Clone Close Compare CompareTo Contains ContainsKey CopyTo Count Create
  Dispose EndsWith Equals Execute Find First Flush Format Get GetEnumerator GetHashCode GetType GetValue IndexOf Insert
  Invoke Join Load Match MoveNext Open Parse Read ReadLine Remove RemoveAt Replace Reset Run Select Send Set SetValue Sort
  Split Start StartsWith Stop Substring ToArray ToList ToString Trim TryGetValue TryParse Wait Where Write WriteLine`
    .split(/\s+/)
)
