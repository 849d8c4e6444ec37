// Two processes that share a file-backed dict of 1.23 GB. Starting and ending the second is timed too.
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures.hpp"

namespace bench {
namespace {

int checked(long result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return static_cast<int>(result);
}

/// A TCP socket on the loopback interface.
class Socket {
 public:
  Socket() : Socket(checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {}
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(const Socket&) = delete;
  ~Socket() { close(descriptor_); }

  /// Connects this socket, and returns the other end.
  [[nodiscard]] int connect_to_new_peer() const {
    const Socket listener;
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t length = sizeof address;
    checked(bind(listener.descriptor_, generic, length), "bind");
    checked(listen(listener.descriptor_, 1), "listen");
    checked(getsockname(listener.descriptor_, generic, &length), "getsockname");
    checked(connect(descriptor_, generic, length), "connect");
    return checked(accept(listener.descriptor_, nullptr, nullptr), "accept");
  }

  /// A message is a line.
  void send_message(const std::string& text) const {
    checked(send(descriptor_, (text + '\n').data(), text.size() + 1, MSG_NOSIGNAL), "send");
  }
  [[nodiscard]] std::string receive_message() const {
    std::string text;
    for (std::array<char, 512> part{}; !text.ends_with('\n');) {
      const int count = checked(recv(descriptor_, part.data(), part.size(), 0), "recv");
      if (count == 0) throw std::runtime_error("the other process has gone");
      text.append(part.data(), count);
    }
    return text.substr(0, text.size() - 1);
  }
  void hang_up() const { shutdown(descriptor_, SHUT_RDWR); }

 private:
  int descriptor_;
};

[[noreturn]] void serve_as_writer(const Socket& socket) noexcept {
  try {
    for (const Tensor& rows : {pick({0, 1, 2, 3, 999}), pick({4, 5, 6, 7, 998})}) {
      load(socket.receive_message()).tensor("memmap").index_put_({rows}, 1);
      socket.send_message("done");
    }
  } catch (const std::exception&) {
    socket.hang_up();  // Which fails the first process, and the benchmark with it.
  }
  _exit(0);
}

/// Returns whether the second process's writes arrived.
bool share_with_second_process(const std::filesystem::path& folder) {
  const Tensor frames = zeros({}, DType::UInt8).expand({1000, 640, 640, 3});
  const TensorDict dict =
      save_zeros_like(TensorDict({1000}, {{"memmap", frames}}), folder, {.threads = 1, .sync = false});

  const Socket here;
  pid_t writer = 0;
  {
    const Socket there(here.connect_to_new_peer());
    writer = checked(fork(), "fork");
    if (writer == 0) serve_as_writer(there);
  }
  for (int call = 0; call < 2; ++call) {
    here.send_message(folder);
    std::ignore = here.receive_message();
  }
  checked(waitpid(writer, nullptr, 0), "waitpid");

  const Tensor corners = dict.tensor("memmap")(pick({0, 7, 998, 999}), -1, -1, -1);
  return sum(corners).item<int>() == 4;
}

}  // namespace

void add_two_processes() {
  add("process/distributed", [](State& state) {
    for (auto _ : state) {
      const Scratch scratch;
      if (share_with_second_process(scratch / "dict")) continue;
      state.SkipWithError("the second process's writes did not arrive");
      break;
    }
  });
}

}  // namespace bench
