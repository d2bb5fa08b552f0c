import { fingerprint, ReadTracker } from "@mortise/core"

const tracker = ReadTracker.make()
const [first, second] = [Buffer.from("one"), Buffer.from("two")]
console.log(tracker.check("/project", "a.txt", first)) // unread
tracker.noteRead("/project", "a.txt", fingerprint(first))
console.log(tracker.check("/project", "a.txt", first)) // current
console.log(tracker.check("/project", "a.txt", second)) // changed
