#include "tools/views/printed_page.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/format/layout.hpp"
#include "tools/pictures/markup.hpp"
#include "tools/pictures/svg.hpp"

namespace solve::tools {
namespace {

constexpr std::string_view printed_style =
    R"(@page { margin: 14mm; @bottom-center { content: "Page " counter(page) " of " counter(pages); font: 8pt system-ui, sans-serif; } }
body { max-width: 182mm; margin: 0 auto; color: #23211d; font: 10.5pt/1.35 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 2mm; font-size: 17pt; }
h2 { margin: 0 0 3mm; font-size: 14pt; break-before: page; }
h3 { margin: 3mm 0 0; font-size: 11pt; break-after: avoid; }
p { margin: 0 0 1.5mm; }
.key { display: flex; flex-wrap: wrap; align-items: center; gap: 1mm 2mm; }
.key svg { width: 7mm; }
.key span { display: flex; align-items: center; gap: 1mm; }
.rules { font-size: 8.5pt; }
.rules p { white-space: pre-line; }
.figures { display: grid; gap: 3mm 4mm; margin: 4mm 0; }
figure { margin: 0; break-inside: avoid; }
svg { display: block; width: 100%; }
figcaption { margin-top: .8mm; font-size: 9pt; line-height: 1.25; }
footer { color: #625d53; font-size: 8pt; }
* { print-color-adjust: exact; }
@media screen { body { padding: 8mm 4mm; } h2 { margin-top: 60vh; } }
)";

std::string key_html(const Picture& picture) {
  std::string html;
  for (const Picture::KeyEntry& entry : picture.key) {
    html += "<span>" + sample_svg(entry) + markup_text(entry.meaning) + "</span>";
  }
  return html.empty() ? "" : "<p class='key'>" + html + "</p>\n";
}

/// The text is wrapped for a terminal. Only its lists and its indented lines keep their breaks.
std::string rules_html(const AnyGame& game) {
  std::string html = "<p>";
  for (const std::string& line : split(worded(game.info().rules_text, game.rules()), '\n')) {
    const bool is_an_item = line.starts_with(' ') || line.find(". ") == 1;
    html += line.empty() ? "</p>\n<p>" : (is_an_item ? '\n' : ' ') + markup_text(line);
  }
  return "<div class='rules'><h3>The rules and the notation</h3>\n" + html + "</p></div>\n";
}

}  // namespace

std::string paragraphs_html(const std::vector<std::string>& paragraphs) {
  std::string html;
  for (const std::string& text : paragraphs) html += "<p>" + markup_text(text) + "</p>\n";
  return html;
}

std::string figures_html(const std::vector<PrintedFigure>& figures, int width, bool names) {
  if (figures.empty()) return "";
  const Extent extent = extent_of(figures.front().scene.picture);
  const double widening = std::clamp((extent.right - extent.left) / 5, 1.0, 2.0);
  std::string html = fmt::format(
      "<div class='figures' style='grid-template-columns: repeat(auto-fill, minmax({:.0f}mm, "
      "1fr))'>\n",
      width * widening);
  for (const auto& [scene, lead, caption] : figures) {
    html += fmt::format("<figure>{}<figcaption><b>{}</b> {}<div>{}</div></figcaption></figure>\n",
                        scene_svg(scene, {.names = names, .caption = false}), markup_text(lead),
                        markup_text(caption), markup_text(scene.picture.caption));
  }
  return html + "</div>\n";
}

std::string printed_page(const AnyGame& game, std::string_view heading, std::string_view body_html,
                         std::string_view back_html) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
      "'unsafe-inline'; img-src data:\">\n<link rel='icon' href='data:,'>\n"
      "<title>{0}: {1}</title>\n<style>\n{2}</style>\n</head>\n<body>\n<h1>{0}: {1}</h1>\n"
      "<p><b>The game:</b> {5}.</p>\n{6}{3}{7}"
      "<footer>Proved by solve. {4}</footer>\n{8}</body>\n</html>\n",
      markup_text(title_of(game.info(), game.rules())), markup_text(heading), printed_style,
      body_html, markup_text(rules_text(game.rules())),
      markup_text(worded(game.info().summary, game.rules())), key_html(game.picture(game.start())),
      rules_html(game), back_html);
}

}  // namespace solve::tools
