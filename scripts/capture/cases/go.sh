go_module() {
  tool "$@" || return 1
  put go.mod "module example.com/demo" "go 1.22"
  put a/a.go "package a"
  put z/z.go "package z"
}

go_suite() {
  local header=("package a" 'import "testing"')
  local skipped='func TestLater(t *testing.T) { t.Skip() }'
  local passing=('func TestError(t *testing.T) { t.Log("error: 1 failed") }' 'func TestFailed(t *testing.T) {}')
  piped empty "$1 ./..."
  put a/a_test.go "${header[@]}" "${passing[@]}" "$skipped"
  both pass "$1 ./..."
  piped pass-verbose "$1 -v ./..."
  piped empty-filtered "$1 -run Nothing ./..."
  piped skipped "$1 -v -run Later ./..."
  put a/a_test.go "${header[@]}" "${passing[@]}" "$skipped" 'func TestBreaks(t *testing.T) { t.Fatal("no") }'
  put z/z_test.go "package z" 'import "testing"' 'func TestLast(t *testing.T) {}'
  both fail "$1 ./..."
  put a/a_test.go "package a" "var _ = missing"
  piped fail-load "$1 ./..."
}

go_module go-test go && go_suite "go test"
go_module gotestsum && go_suite "gotestsum --"
go_module go-build go && good_and_bad a/a.go "package a" "package a; var _ = missing" "go build ./..."
misprint='package a; import "fmt"; func A() { fmt.Printf("%d", "") }'
go_module go-vet go && good_and_bad a/a.go "package a" "$misprint" "go vet ./..."
go_module golangci-lint && good_and_bad a/a.go "package a" "$misprint" "golangci-lint run"
go_module staticcheck && good_and_bad a/a.go "package a" "$misprint" "staticcheck ./..."
go_module gofmt && good_and_bad a/a.go "package a" "package  a" "gofmt -l ."
