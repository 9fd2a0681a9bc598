#include <array>
#include <string>

#include <doctest/doctest.h>
#include <unistd.h>

#include "solver/base/budget.hpp"
#include "solver/error.hpp"
#include "tools/input/document.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {
namespace {

using namespace std::string_literals;

/// A file whose reader waits for more until it is closed.
class Pipe {
 public:
  Pipe() { REQUIRE(::pipe(ends_.data()) == 0); }
  explicit Pipe(const std::string& bytes) : Pipe() {
    write(bytes);
    close();
  }
  ~Pipe() {
    close();
    ::close(ends_[0]);
  }
  std::string path() const { return "/dev/fd/" + std::to_string(ends_[0]); }
  void write(const std::string& bytes) {
    REQUIRE(::write(ends_[1], bytes.data(), bytes.size()) == std::ssize(bytes));
  }
  void close() {
    if (ends_[1] >= 0) ::close(ends_[1]);
    ends_[1] = -1;
  }

 private:
  std::array<int, 2> ends_{};
};

std::string utf16(std::u16string_view text, bool big) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big ? unit >> 8 : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8);
  }
  return bytes;
}

template <class Work>
void check_refused(Work work, const std::string& cause) {
  std::string message = "no error";
  try {
    work();
  } catch (const InputError& error) {
    message = error.what();
  }
  CHECK_MESSAGE(message.find(cause) != std::string::npos, message, " lacks: ", cause);
}

Document parsed(std::string_view text) { return Document::parse(text, "f.json"); }

TEST_CASE("every encoding gives the same text and lines") {
  const std::string text = "a é\r\n\nĊ😀\rlast";
  const std::u16string wide = u"a é\r\n\nĊ😀\rlast";
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, utf16(u"\uFEFF" + wide, false),
                                   utf16(u"\uFEFF" + wide, true)}) {
    CHECK(read_text_file(Pipe(bytes).path(), 100) == text);
    LineReader reader(Pipe(bytes).path());
    for (const std::string line : {"a é", "", "Ċ😀", "last"}) CHECK(reader.next() == line);
    CHECK(reader.line_number() == 4);
    CHECK(!reader.next());
  }
  CHECK(decode_text("").empty());
}

TEST_CASE("bytes that are not text are never guessed at, and harm only where they are read") {
  CHECK(first_non_text(decode_text("café €")) == std::string::npos);
  CHECK(first_non_text(decode_text("caf\xE9 \x80")) == 3);
  CHECK(first_non_text(decode_text(utf16(u"unmarked", false))) == 1);
  CHECK(first_non_text(decode_text(utf16(u"\uFEFFcut", false) + "!")) == 3);
  CHECK(parsed(decode_text("// caf\xE9\n[]")).is_array());
  check_refused([] { parsed(decode_text("[\n\"caf\xE9\"]")); }, "line 2: this is not UTF-8");
}

TEST_CASE("a letter may arrive in pieces") {
  Pipe pipe;
  LineReader reader(pipe.path());
  for (const char byte : utf16(u"\uFEFFé😀", false)) {
    pipe.write({byte});
    CHECK(!reader.is_ready_within({}));
  }
  pipe.write(utf16(u"\n", false));
  CHECK(reader.is_ready_within({}));
  CHECK(reader.next() == "é😀");
}

TEST_CASE("a line is returned without waiting for the next") {
  Pipe pipe;
  LineReader reader(pipe.path());
  pipe.write("\n");
  CHECK(reader.next() == "");
  pipe.write("one\r");
  CHECK(reader.next() == "one");
  pipe.write("\ntwo\n");
  CHECK(reader.next() == "two");
  pipe.close();
  CHECK(!reader.next());
}

TEST_CASE("an interrupt that came before a read ends it") {
  const Pipe silent;
  LineReader reader(silent.path());
  set_interrupted(true);
  CHECK_THROWS_AS(reader.next(), Stopped);
  set_interrupted(false);
}

TEST_CASE("what cannot be read is refused with its cause") {
  check_refused([] { read_text_file("/no/such/file", 9); }, "'/no/such/file': No such file");
  check_refused([] { read_text_file(SOLVE_SOURCE_DIR, 9); }, "Is a directory");
  check_refused([] { read_text_file(Pipe("0123456789").path(), 9); }, "limit of 9 bytes");
  check_refused([] { LineReader("/dev/zero").next(); }, "line 1 is longer");
}

TEST_CASE("a document may have comments, trailing commas and loose types") {
  const Document document = parsed(
      "// one\r\n{ /* two\n */ \"Name\": \"a // \\\" ,]\", # three\r"
      "\xC2\xA0\"list\": [1, \"2\", 3.0, 0.50, ], \"on\": \"Yes\", \"none\": null, // four\n}");
  document.allow_keys({"name", "list", "on", "none"});
  CHECK(document.at("NAME").text() == "a // \" ,]");
  const auto list = document.at("list").items();
  REQUIRE(list.size() == 4);
  CHECK(list[0].text() == "1");
  CHECK(list[1].integer() == 2);
  CHECK(list[2].integer() == 3);
  CHECK(list[3].real() == 0.5);
  CHECK(list[3].place() == "f.json, line 4, list[3]");
  CHECK(document.at("on").boolean());
  CHECK(!document.find("none"));
  CHECK(parsed("```json\n[]\n```\n").is_array());
  CHECK(document.members()[0].key() == "name");
  CHECK(parsed("[7\n\n]").items()[0].place() == "f.json, line 1, [0]");
}

TEST_CASE("a bad document is refused with its place") {
  const auto refused = [](const std::string& text, const std::string& cause) {
    check_refused([&] { parsed(text); }, cause);
  };
  refused(" // nothing\n", "f.json is empty");
  refused("{\"a\": {\"b\": 1,\n\"B\": 2}}", "line 2, a.b: duplicate key 'B'");
  refused("{\"a\": 1\n\"b\": 2}", "line 2: not valid JSON");
  refused("[,]", "not valid JSON");
  refused("[1,,]", "not valid JSON");
  refused("[1e999]", "out of range");
  refused("{} {}", "not valid JSON");
  refused("{}\0{}"s, "save the file as UTF-8");
  refused("[\n“a”]", "line 2: JSON needs straight");
  refused("[] /*", "no closing");
  refused(std::string(33, '['), "limit of 32 levels");
  refused(std::string(Document::max_bytes + 1, ' '), "limit of 1.0 MiB");
  CHECK(parsed(std::string(32, '[') + std::string(32, ']')).is_array());

  const Document document = parsed(R"({"colur": 2.5, "list": []})");
  check_refused([&] { document.allow_keys({"list", "colour"}); }, "did you mean 'colour'");
  check_refused([&] { document.at("size"); }, "'size' is missing");
  check_refused([&] { document.at("colur").integer(); }, "whole number, but found '2.5'");
  check_refused([&] { document.at("colur").boolean(); }, "true or false");
  check_refused([&] { document.at("list").text(); }, "list: expected text, but found a list");
  check_refused([&] { document.items(); }, "expected a list");
  check_refused([] { parsed("9").integer(1, 5); }, "from 1 to 5");
}

}  // namespace
}  // namespace solve::tools
