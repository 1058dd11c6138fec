junit_suite() {
  local file=src/test/java/DemoTest.java header='import org.junit.*; public class DemoTest {'
  local skipped='@Ignore @Test public void later() {}'
  local passing='@Test public void reportsError() {} @Test public void retriesFailed() {}'
  put src/main/java/Demo.java "class Demo {}"
  piped empty "$1"
  put $file "$header" "$passing" "$skipped" "}"
  piped pass "$1"
  put $file "$header" "$skipped" "}"
  piped skipped "$1"
  put $file "$header" "$passing" "$skipped" '@Test public void breaks() { Assert.fail("no"); }' "}"
  both fail "$1"
  piped fail-quiet "$1 $2"
  put src/main/java/Demo.java "class Demo { int a = missing; }"
  piped fail-compile "$1"
}

if tool maven mvn; then
  put pom.xml "<project><modelVersion>4.0.0</modelVersion><groupId>demo</groupId><artifactId>demo</artifactId><version>1</version>" \
    "<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>" \
    "<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>" \
    "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin></plugins></build></project>"
  junit_suite "mvn -ntp test" -q
fi
if tool gradle; then
  # Maven's local repository holds JUnit once the case above has run.
  put settings.gradle ""
  put build.gradle "plugins { id 'java' }" "repositories { mavenLocal() }" "dependencies { testImplementation 'junit:junit:4.13.2' }"
  junit_suite "gradle --offline --no-daemon test" -q
fi
tool javac && good_and_bad A.java "class A {}" "class A { int a = missing; }" "javac A.java"
tool ktlint && good_and_bad Demo.kt "class Demo" "class  Demo" ktlint
if tool checkstyle; then
  put rules.xml '<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">' \
    '<module name="Checker"><module name="TreeWalker"><module name="TypeName"/></module></module>'
  good_and_bad A.java "class A {}" "class a {}" "checkstyle -c rules.xml A.java"
fi
