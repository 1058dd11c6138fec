python_suite() {
  local header=("import unittest" "class Demo(unittest.TestCase):")
  local skipped=("    @unittest.skip('later')" "    def test_later(self): pass")
  local passing=("    def test_error_is_reported(self): pass" "    def test_failed_is_retried(self): pass")
  piped empty "$1"
  put test_a.py "${header[@]}" "${passing[@]}" "${skipped[@]}"
  both pass "$1"
  put test_a.py "${header[@]}" "${passing[@]}" "${skipped[@]}" "    def test_breaks(self): assert 1 == 2"
  both fail "$1"
  put test_a.py "${header[@]}" "${skipped[@]}"
  piped skipped "$1"
  put test_a.py "${header[@]}" "${passing[@]}"
  put test_b.py "import missing"
  piped fail-load "$1"
  rm test_b.py
}

if tool pytest; then
  python_suite pytest
  piped pass-quiet "pytest -q"
  piped pass-silent "pytest -qq"
  piped empty-deselected "pytest -q -k nothing"
fi
tool unittest python3 && python_suite "python3 -m unittest"
tool django django-admin && django-admin startproject demo . && python_suite "python3 manage.py test"
if tool ruff; then
  good_and_bad a.py "a = 1" "import os" "ruff check"
  piped fail-concise "ruff check --output-format concise"
  piped pass-fixed "ruff check --fix"
fi
tool ruff-format ruff && good_and_bad a.py "a = 1" "a=1" "ruff format --check"
tool flake8 && good_and_bad a.py "a = 1" "import os" flake8
tool pylint && good_and_bad a.py $'"""Demo."""\nprint(1)' "print(missing)" "pylint a.py"
tool black && good_and_bad a.py "a = 1" "a=1" "black --check ."
tool isort && good_and_bad a.py "import os" "import sys, os" "isort --check ."
tool mypy && good_and_bad a.py "a: int = 1" "a: int = ''" "mypy a.py"
tool pyright && good_and_bad a.py "a: int = 1" "a: int = ''" pyright
tool ty && good_and_bad a.py "a: int = 1" "a: int = ''" "ty check"
tool python-build pyproject-build &&
  good_and_bad setup.py "import setuptools; setuptools.setup(name='demo')" "import missing" "pyproject-build -n -w"
