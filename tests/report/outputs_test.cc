// The forms of a report besides its plain text: JSON, colour, and what Bazel collects.

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>
#include <regex>

#include "tests/report/run_failures.h"

namespace poolproof::testing {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;
using Json = nlohmann::json;

// `script` gives the command a terminal, and copies what appears on it.
std::string OnTerminal(const std::string& settings, const std::string& options) {
  const std::string command = settings + " " + kFailures + " --jobs=1 " + options;
  return Run({"env", "-u", "NO_COLOR", "TERM=xterm", "script", "-qc", command, "/dev/null"}).output;
}

TEST_CASE("JSON has the verdict, and for a bug its schedule and trace") {
  const Json verified = Json::parse(CheckScenario("verified", {"--json"}).output);
  CHECK(verified.at("verdict") == "verified");
  CHECK(verified.at("states") > 0);
  CHECK(verified.at("seconds").is_number());
  CHECK(!verified.contains("trace"));

  const Finished check = CheckScenario("deadlock", {"--json"});
  const Json bug = Json::parse(check.output);
  CHECK(check.status == 1);
  CHECK(bug.at("verdict") == "deadlock");
  CHECK(bug.at("schedule").at(0).at("thread") == 0);
  CHECK(bug.at("findings").size() == 2);
  const Json& last = bug.at("trace").back();
  CHECK(last.at("function") == "Transfer");
  CHECK(last.at("locks").size() == 2);
  CHECK(last.at("waits").size() == 2);
  CHECK(Run({kFailures, "--schedule", bug.at("saved_schedule")}).status == 1);
}

TEST_CASE("JSON stays valid whatever the program prints or says") {
  CHECK(Json::accept(CheckScenario("printing", {"--json"}).output));
  CHECK_THAT(Json::parse(CheckScenario("markup", {"--json"}).output).at("message"),
             StartsWith("</script><img src=x> &amp; ]]> \"é\""));
}

TEST_CASE("The program's text cannot steer a terminal, or end the page's data") {
  const std::string file = TemporaryPath("page.html");
  CHECK_THAT(CheckScenario("markup", {"--html", file}).output,
             ContainsSubstring("\"é\"  [2J") && !ContainsSubstring("\x1b"));
  CHECK_THAT(ReadFile(file), ContainsSubstring("\\u003cimg src=x>") && !ContainsSubstring("<img"));
}

TEST_CASE("Only a terminal gets colour, and not under NO_COLOR") {
  CHECK_THAT(OnTerminal("", "--scenario=race"), ContainsSubstring("\x1b[31mdata-race"));
  CHECK_THAT(OnTerminal("NO_COLOR=", "--scenario=verified"), ContainsSubstring("\x1b[32mverified"));
  for (const std::string& plain :
       {OnTerminal("NO_COLOR=1", "--scenario=race"), OnTerminal("TERM=dumb", "--scenario=race"),
        CheckScenario("race").output}) {
    CHECK_THAT(plain, StartsWith("data-race: ") && !ContainsSubstring("\x1b"));
  }
}

TEST_CASE("On a terminal, progress is one line that is erased before the verdict") {
  const std::string shown = OnTerminal("NO_COLOR=1", "--scenario=endless --time-limit=0.6");
  INFO(shown);
  CHECK(std::regex_search(
      shown, std::regex("^(\r\x1b\\[Ksearching: \\d+ s, \\d+ states, \\d+ a second, depth \\d+, "
                        "\\d+ MB[^\r\n]*)+\r\x1b\\[Kincomplete: ")));
}

TEST_CASE("As a Bazel test, a model writes JUnit XML, and a page for each failure") {
  const std::filesystem::path xml = TemporaryPath("test.xml");
  const std::filesystem::path outputs = xml.parent_path();
  const Finished test =
      Run({"env", "-u", "TEST_TOTAL_SHARDS", "POOLPROOF_IS_TEST=1", "TEST_TARGET=//a:b",
           "POOLPROOF_RUN_COMMAND=bazel run //a:b --", "XML_OUTPUT_FILE=" + xml.string(),
           "TEST_UNDECLARED_OUTPUTS_DIR=" + outputs.string(), kFailures, "--jobs=1",
           "--scenario=deadlock", "--scenario=markup", "--scenario=verified"});
  CHECK(test.status == 1);
  const size_t replay = test.output.find("\nbazel run //a:b -- --schedule v2:deadlock:");
  REQUIRE(replay != std::string::npos);

  const std::string junit = ReadFile(xml);
  CHECK_THAT(junit, ContainsSubstring(R"(<testsuite name="//a:b" tests="3" failures="2")"));
  CHECK_THAT(junit, ContainsSubstring(test.output.substr(0, replay)));
  CHECK_THAT(junit, ContainsSubstring("&#60;/script&#62;&#60;img src=x&#62; &#38;amp;"));
  CHECK(junit.find_first_of("\x1b\xff") == std::string::npos);
  CHECK_THAT(junit, EndsWith("</testsuites>\n"));

  CHECK_THAT(ReadFile(outputs / "deadlock.html"), ContainsSubstring("void Transfer(Account& from"));
  CHECK(exists(outputs / "markup.html"));
  CHECK(!exists(outputs / "verified.html"));
}

}  // namespace
}  // namespace poolproof::testing
