import { nearest } from "@mortise/core"
import { closestRun } from "@mortise/tools-files"

console.log(closestRun(["let a = 1", "let total = a + b", "return total"], ["let totl = a+b"])) // 1
console.log(nearest("raed_file", ["grep", "read_file"], 1)) // [ 'read_file' ]
