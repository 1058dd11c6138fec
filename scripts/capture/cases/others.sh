# Arguments: the test file, the command, then its first lines, two passing tests, a skipped one, a failing one and its last line.
spelled_suite() {
  put "$1" "$3" "$7"
  piped empty "$2"
  put "$1" "$3" "$4" "$5" "$7"
  both pass "$2"
  put "$1" "$3" "$4" "$5" "$6" "$7"
  both fail "$2"
  put "$1" "$3" "$5" "$7"
  piped skipped "$2"
}

tool rspec && spelled_suite spec/a_spec.rb rspec "RSpec.describe 'demo' do" "it('a') {}; it('b') {}" "xit('c') {}" "it('d') { raise 'no' }" end
tool minitest ruby && spelled_suite a_test.rb "ruby a_test.rb" "require 'minitest/autorun'; class DemoTest < Minitest::Test" \
  "def test_a; end; def test_b; end" "def test_c; skip; end" "def test_d; flunk; end" end
tool rubocop && good_and_bad a.rb "puts 1" "a = 1" "rubocop --only Lint"
# shellcheck disable=SC2016
tool phpunit && spelled_suite DemoTest.php "phpunit DemoTest.php" '<?php class DemoTest extends PHPUnit\Framework\TestCase {' \
  'function testA() { $this->assertTrue(true); } function testB() { $this->assertTrue(true); }' \
  'function testC() { $this->markTestSkipped(); }' 'function testD() { $this->fail(); }' "}"
tool phpcs && good_and_bad a.php "<?php" "<?php if(1){echo 1;}" "phpcs --standard=PSR12 a.php"
tool php && good_and_bad a.php "<?php echo 1;" "<?php echo (;" "php -l a.php"
tool bats && spelled_suite a.bats "bats a.bats" "" $'@test a {\n:\n}\n@test b {\n:\n}' $'@test c {\nskip\n}' $'@test d {\nfalse\n}' ""
# shellcheck disable=SC2016
tool shellcheck && good_and_bad a.sh 'echo "$1"' 'echo $1' "shellcheck -s sh a.sh"

if tool mix; then
  mix new . >/dev/null
  spelled_suite test/demo_test.exs "mix test" "defmodule DemoTest do use ExUnit.Case" 'test "a" do end; test "b" do end' \
    '@tag :skip; test "c" do end' 'test "d" do flunk() end' end
  put lib/demo.ex "defmodule Demo do def a, do: missing() end"
  piped fail-compile "mix compile"
fi
if tool dart; then
  good_and_bad a.dart "int a = 1;" "int a = '';" "dart --suppress-analytics analyze"
fi
if tool dotnet; then
  # With no package sources the restore needs no network.
  put nuget.config "<configuration><packageSources><clear/></packageSources></configuration>"
  dotnet new classlib --no-restore --no-update-check >/dev/null
  build="dotnet build --disable-build-servers"
  good_and_bad Class1.cs "class A {}" "class A { int a = missing; }" "$build"
  for language in de ja; do DOTNET_CLI_UI_LANGUAGE=$language piped "fail-$language" "$build"; done
  put Class1.cs "class A {}"
  for language in de es fr it pt-BR ru ja ko zh-Hans; do DOTNET_CLI_UI_LANGUAGE=$language piped "pass-$language" "$build"; done
fi

for compiler in gcc clang; do
  tool $compiler || continue
  good_and_bad a.c "int main() {}" "int main() { return missing; }" "$compiler a.c"
  put a.c "int missing(void); int main() { return missing(); }"
  piped fail-link "$compiler a.c"
done
if tool googletest g++; then
  spelled_suite a.cc "g++ a.cc -lgtest_main -lgtest && ./a.out" "#include <gtest/gtest.h>" "TEST(Demo, A) {} TEST(Demo, B) {}" \
    "TEST(Demo, C) { GTEST_SKIP(); }" "TEST(Demo, D) { FAIL(); }" ""
fi
if tool ctest; then
  spelled_suite CMakeLists.txt "cmake -B build >/dev/null && ctest --test-dir build" \
    $'cmake_minimum_required(VERSION 3.20)\nproject(demo NONE)\nenable_testing()' $'add_test(a true)\nadd_test(b true)' \
    $'add_test(c false)\nset_tests_properties(c PROPERTIES SKIP_RETURN_CODE 1)' "add_test(d false)" ""
fi
for generator in Ninja "Unix Makefiles"; do
  name=${generator##* }
  tool "cmake-${name,,}" cmake || continue
  put CMakeLists.txt "cmake_minimum_required(VERSION 3.20)" "project(demo C)" "add_executable(demo a.c)"
  put a.c ""
  cmake -B build -G "$generator" >/dev/null
  good_and_bad a.c "int main() {}" "int main() { return missing; }" "cmake --build build"
done

if tool terraform; then
  put main.tf 'output "a" { value = 1 }'
  both pass "terraform apply -auto-approve"
fi
