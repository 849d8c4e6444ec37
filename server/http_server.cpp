#include "server/http_server.hpp"

#include <chrono>
#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "analysis/error.hpp"
#include "analysis/render/escape.hpp"

namespace benchline::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using boost::beast::tcp_stream;
using boost::system::error_code;
using Parser = http::request_parser<http::string_body>;

// 10,000 Google Benchmark results of 10 repetitions take about 60 MiB.
constexpr size_t kMaxBodyMiB = 256;
constexpr auto kHeadTime = 30s;
constexpr auto kBodyTime = 300s;
// SQLite has one writer at a time; the others keep reads quick meanwhile.
constexpr size_t kWorkers = 4;

Request request_head(const Parser& parser) {
  const auto& message = parser.get();
  Request request{.method = std::string(message.method_string())};
  parse_target(message.target(), request);
  for (const auto& field : message) {
    request.headers[boost::to_lower_copy(std::string(field.name_string()))] = field.value();
  }
  return request;
}

/// Empty where the connection is gone, and there is nobody to tell.
std::optional<Response> refusal_for(const error_code& error) {
  if (error == http::error::body_limit) {
    return error_response(413,
                          fmt::format("the body is larger than {} MiB; upload it in shards", kMaxBodyMiB));
  }
  if (error == http::error::header_limit) return error_response(431, "the request's headers are too large");
  const bool is_syntax = error.category() == make_error_code(http::error::bad_method).category();
  if (!is_syntax || error == http::error::end_of_stream) return std::nullopt;
  return error_response(400, "the request is not valid HTTP: " + error.message());
}

class Server {
 public:
  Server(const std::string& address, const Handlers& handlers) : handlers_(handlers) {
    const size_t colon = address.rfind(':');
    std::string host = address.substr(0, colon);
    const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    if (host.empty() || port.empty() || port.size() > 5 ||
        port.find_first_not_of("0123456789") != std::string::npos || std::stoi(port) > 65535) {
      throw InputError("--listen {} is not HOST:PORT, such as 127.0.0.1:8080", address);
    }
    try {
      acceptor_ = tcp::acceptor(network_, tcp::resolver(network_).resolve(host, port)->endpoint());
    } catch (const boost::system::system_error& error) {
      throw Error("can't listen on {}: {}; choose another with --listen", address, error.code().message());
    }
  }

  void run() {
    signals_.async_wait([this](const error_code& /*error*/, int /*signal*/) {
      acceptor_.close();
      for (tcp_stream* stream : idle_) stream->close();
    });
    const tcp::endpoint local = acceptor_.local_endpoint();
    const std::string host = local.address().to_string();
    spdlog::info("listening on http://{}:{}", local.address().is_v6() ? '[' + host + ']' : host,
                 local.port());
    asio::co_spawn(network_, accept_all(), asio::detached);
    network_.run();
    workers_.join();
  }

 private:
  awaitable<void> accept_all() {
    while (acceptor_.is_open()) {
      error_code error;
      tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(use_awaitable, error));
      if (!error) {
        socket.set_option(tcp::no_delay(true), error);
        asio::co_spawn(network_, converse(tcp_stream(std::move(socket))), asio::detached);
      } else if (acceptor_.is_open()) {
        // Most likely out of descriptors, which only time can cure.
        spdlog::warn("can't accept a connection: {}", error.message());
        asio::steady_timer pause(network_, 100ms);
        co_await pause.async_wait(use_awaitable);
      }
    }
  }

  awaitable<void> converse(tcp_stream stream) {
    boost::beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive && acceptor_.is_open();) {
      Parser parser;
      parser.body_limit(kMaxBodyMiB << 20);
      std::optional<Response> response = co_await answer(stream, buffer, parser);
      if (!response) co_return;
      keep_alive = parser.is_done() && parser.keep_alive();
      co_await send(stream, std::move(*response), parser.get(), keep_alive);
    }
    // Closing with input unread would reset the connection, and the client could lose the reply.
    stream.socket().shutdown(tcp::socket::shutdown_send);
    stream.expires_after(2s);
    while (true) co_await stream.async_read_some(buffer.prepare(65536), use_awaitable);
  }

  awaitable<std::optional<Response>> answer(tcp_stream& stream, boost::beast::flat_buffer& buffer,
                                            Parser& parser) {
    error_code error;
    stream.expires_after(kHeadTime);
    idle_.insert(&stream);
    co_await http::async_read_header(stream, buffer, parser, asio::redirect_error(use_awaitable, error));
    idle_.erase(&stream);
    if (error) co_return refusal_for(error);

    Request request;
    try {
      request = request_head(parser);
    } catch (const InputError& malformed) {
      co_return error_response(400, malformed.what());
    }
    if (!parser.is_done()) {
      auto refusal = co_await asio::co_spawn(workers_, call(request, true), use_awaitable);
      if (refusal) co_return refusal;
      stream.expires_after(kBodyTime);
      if (boost::beast::iequals(request.header("expect"), "100-continue")) {
        co_await asio::async_write(stream, asio::buffer(kContinue), use_awaitable);
      }
      buffer.reserve(65536);  // Beast reads only as much at a time as the buffer already holds.
      co_await http::async_read(stream, buffer, parser, asio::redirect_error(use_awaitable, error));
      if (error) co_return refusal_for(error);
      request.body = std::move(parser.get().body());
    }
    co_return co_await asio::co_spawn(workers_, call(request, false), use_awaitable);
  }

  [[nodiscard]] awaitable<std::optional<Response>> call(const Request& request, bool head_only) const {
    try {
      co_return head_only ? handlers_.screen(request) : handlers_.respond(request);
    } catch (const std::exception& error) {
      spdlog::error("{}", plain_line(error.what()));
    }
    co_return error_response(500,
                             "the server could not do this, and nothing was stored; its log has the cause");
  }

  static awaitable<void> send(tcp_stream& stream, Response response, const Parser::value_type& request,
                              bool keep_alive) {
    const std::string_view target = request.target();
    spdlog::info("{} {} {}", plain_line(request.method_string()),
                 plain_line(target.substr(0, target.find('?'))), response.status);
    http::response<http::string_body> message(static_cast<http::status>(response.status), 11,
                                              std::move(response.body));
    for (const auto& [name, value] : response.headers) message.set(name, value);
    message.set("X-Content-Type-Options", "nosniff");
    message.keep_alive(keep_alive);
    message.prepare_payload();
    if (request.method() == http::verb::head) message.body().clear();
    stream.expires_after(kBodyTime);
    co_await http::async_write(stream, message, use_awaitable);
  }

  static constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

  const Handlers& handlers_;
  asio::io_context network_{1};
  asio::thread_pool workers_{kWorkers};
  tcp::acceptor acceptor_{network_};
  asio::signal_set signals_{network_, SIGINT, SIGTERM};
  std::unordered_set<tcp_stream*> idle_;  ///< Between requests, so a shutdown need not wait for them.
};

}  // namespace

void serve_http(const std::string& address, const Handlers& handlers) { Server(address, handlers).run(); }

}  // namespace benchline::server
