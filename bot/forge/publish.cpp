#include "bot/forge/publish.hpp"

#include <algorithm>

#include "analysis/render/render.hpp"
#include "db/digest.hpp"

namespace benchline {

Published publish_report(const Forge& forge, int pull_request, std::string_view topic, const Report& report) {
  // Hashed, since users' text could end the HTML comment.
  const std::string marker = fmt::format("<!-- benchline {:.12} -->", db::sha256(topic));
  const std::string body = marker + '\n' + render_markdown(report);

  // Anyone can paste the marker, so the author must match too.
  const auto login = forge.own_login();
  const std::vector<Comment> comments = forge.comments(pull_request);
  const auto own = std::ranges::find_if(comments, [&](const Comment& comment) {
    return comment.body.starts_with(marker) &&
           (login ? comment.author == *login : comment.author.ends_with("[bot]"));
  });

  if (own == comments.end()) {
    forge.add_comment(pull_request, body);
    return Published::posted;
  }
  if (own->body == body) return Published::already_current;
  forge.edit_comment(own->id, body);
  return Published::edited;
}

}  // namespace benchline
