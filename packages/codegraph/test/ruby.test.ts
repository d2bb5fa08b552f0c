import { expect, it } from "vitest"
import { callerIds, checkCalls, open } from "./fixture.ts"

const withTypes = (code) => `//- lib.rb
class A
  def run; end
  def self.make = new
end
class B
  def run; end
end
//- use.rb
${code}`

it("constants: by nesting, ancestors and full name, across files and reopened classes", () =>
  checkCalls(withTypes(`module Shop
  class Use < Base
    def f
      A.new.run # => Shop.A, Shop.A.run
      ::A.make.run # => A.make, A.run
      Inner.go # => Shop.Base.Inner.go
      Shop::A.new.added # => Shop.A, A.added
      File.make # => -
    end
  end
end
class Shop::Flat
  def f = A.make # => A.make
end
//- shop.rb
module Shop
  class A
    def run; end
  end
  class Base
    module Inner
      def self.go; end
    end
  end
end
//- z/more.rb
class Shop::A
  def added; end
end
`)))

it("receivers: mixins, super, instance variables, attributes and singletons", () =>
  checkCalls(withTypes(`module M
  def run; end
end
module Tools
  module_function
  def tool; end
end
class C < A
  include M
  attr_reader :b
  attr_writer :mode
  def initialize = @b = B.new
  def lazy = @lazy ||= A.new
  alias idle lazy
  def run
    super # => M.run
    @b.run; b.run # => B.run, C.b, B.run
    idle.run # => C.lazy, A.run
    self.mode = 1 # => C.mode=
    self.class.build.lazy # => C.build, C.lazy
    Tools.tool; D.run # => Tools.tool, M.run
    build; "".lazy # => -
  end
  class << self
    def build = make # => A.make
  end
end
class D
  extend M
end
`)))

it("shadowing: locals, parameters, patterns, and blocks with another self", () =>
  checkCalls(withTypes(`class Use
  def item; end
  def f(any)
    any.each { |item| item } # => -
    any.each { item = 1 }
    item # => Use.item
    any.instance_eval { item } # => -
    x = A.new
    any.each { |x| x.run } # => -
    x.run # => A.run
    any.each { x = B.new }
    x.run # => A.run?, B.run?
    case any
    in { item: } then item # => -
    end
    item() # => Use.item
  end
end
`)))

it("is not exact past a prepended module, a module's own methods, delegation or a block that may be rebound", () =>
  checkCalls(withTypes(`module Loud
  def go; end
  def self.make; end
end
class C < A
  prepend Loud
  def_delegators :@other, :run
  def go; end
  def stop; end
  def f
    go # => C.go?, Loud.go?
    run # => -
    Lib.draw { stop } # => C.stop?
    loop { stop } # => C.stop
  end
end
Loud.make # => Loud.make
C.make # => Loud.make?`)))

it("takes making an instance for a call of the constructor that it inherits", async () => {
  const graph = open({
    files: {
      "base.rb": "class Base\n  def initialize; end\nend\n",
      "main.rb": "class Sub < Base; end\nSub.new\n"
    }
  })
  expect(await callerIds(graph, "Base.initialize")).toEqual(["main.rb"])
})
