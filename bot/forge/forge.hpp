// The calls to GitHub's API, which GitHub Enterprise and Gitea answer too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bot/system/http.hpp"

namespace benchline {

struct Comment {
  int64_t id = 0;
  std::string author;
  std::string body;
};

/// One repository. A refused call throws Error with the call, the forge's reason and the usual cure.
class Forge {
 public:
  Forge(std::string api_url, const std::string& repository, std::string token);

  /// The token's user. Empty for the tokens of Actions and of Apps, which may not ask.
  [[nodiscard]] std::optional<std::string> own_login() const;

  /// From every page, oldest first.
  [[nodiscard]] std::vector<Comment> comments(int pull_request) const;

  void add_comment(int pull_request, const std::string& body) const;
  void edit_comment(int64_t id, const std::string& body) const;

 private:
  [[nodiscard]] HttpRequest request(std::string method, std::string url, std::string body = "") const;
  static HttpResponse expect_success(const HttpRequest& request);

  std::string api_url_;
  std::string repository_url_;
  std::string token_;
};

}  // namespace benchline
