import { parsePatch, patchTexts } from "@mortise/tools-files"
import { Result } from "effect"

const patch = "*** Begin Patch\n*** Update File: a.txt\n@@\n one\n-two\n+three\n*** End Patch"
console.log(Result.getOrThrow(parsePatch(patch)).map((file) => file.path)) // [ 'a.txt' ]
console.log(Result.getOrThrow(patchTexts({ "a.txt": "one\r\ntwo\r\n" }, patch))) // { 'a.txt': 'one\r\nthree\r\n' }

const refused = patchTexts({}, patch)
if (Result.isFailure(refused)) console.log(refused.failure) // a.txt does not exist.
