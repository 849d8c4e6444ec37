#include "db/sqlite.hpp"

#include <bit>
#include <cstring>

#include <sqlite3.h>

#include "analysis/error.hpp"
#include "db/schema.hpp"

namespace benchline::db {
namespace {

// Long enough for a queue of writers; short enough that a stuck one ends in a message.
constexpr int kLockWaitMs = 60'000;

static_assert(std::endian::native == std::endian::little, "samples are stored as little-endian doubles");

}  // namespace

void Query::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

bool Query::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_->check(status);
  return status == SQLITE_ROW;
}

bool Query::is_null(int column) const { return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL; }
int64_t Query::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }
double Query::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::optional<double> Query::optional_real(int column) const {
  return is_null(column) ? std::nullopt : std::optional(real(column));
}

std::string Query::text(int column) const {
  const auto* characters = sqlite3_column_text(statement_.get(), column);
  return {characters, characters + sqlite3_column_bytes(statement_.get(), column)};
}

std::vector<double> Query::reals(int column) const {
  const void* bytes = sqlite3_column_blob(statement_.get(), column);
  std::vector<double> values(sqlite3_column_bytes(statement_.get(), column) / sizeof(double));
  if (!values.empty()) std::memcpy(values.data(), bytes, values.size() * sizeof(double));
  return values;
}

void Query::bind(std::nullopt_t) { database_->check(sqlite3_bind_null(statement_.get(), ++bound_)); }
void Query::bind(int64_t value) { database_->check(sqlite3_bind_int64(statement_.get(), ++bound_, value)); }
void Query::bind(double value) { database_->check(sqlite3_bind_double(statement_.get(), ++bound_, value)); }

void Query::bind(std::string_view value) {
  // A null pointer would bind NULL, not empty text.
  const char* characters = value.empty() ? "" : value.data();
  database_->check(sqlite3_bind_text64(statement_.get(), ++bound_, characters, value.size(), SQLITE_TRANSIENT,
                                       SQLITE_UTF8));
}

void Query::bind(std::span<const double> values) {
  database_->check(
      sqlite3_bind_blob64(statement_.get(), ++bound_, values.data(), values.size_bytes(), SQLITE_TRANSIENT));
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::filesystem::path& path) : path_(path) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(
      path.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(status);
  sqlite3_busy_timeout(connection, kLockWaitMs);
  run_script("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  migrate(*this);
  use_write_ahead_log();
}

void Database::use_write_ahead_log() {
  // This one statement does not wait for a lock, and another process may be opening the new file too.
  constexpr int kPauseMs = 5;
  int status = SQLITE_BUSY;
  for (int waited = 0; status == SQLITE_BUSY && waited < kLockWaitMs; waited += kPauseMs) {
    if (waited > 0) sqlite3_sleep(kPauseMs);
    status = sqlite3_exec(connection_.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
  }
  check(status);
}

void Database::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

sqlite3_stmt* Database::prepared(const char* sql) {
  auto& cached = statements_[sql];
  if (!cached) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    cached.reset(statement);
  }
  return cached.get();
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  const char* advice = status == SQLITE_CANTOPEN || status == SQLITE_READONLY
                           ? "; check that its folder exists and that you may write there"
                       : status == SQLITE_NOTADB
                           ? "; give --db the path of a Benchline database, or a new one"
                       : status == SQLITE_FULL ? "; free some space and try again"
                                               : "";
  throw Error("database {}: {}{}", path_.string(), sqlite3_errmsg(connection_.get()), advice);
}

Transaction::Transaction(Database& database, Mode mode) : database_(database) {
  // A writer takes its lock at once: upgrading a reading transaction fails instead of waiting.
  database_.run(mode == Mode::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  sqlite3* connection = database_.connection_.get();
  if (sqlite3_get_autocommit(connection) == 0)
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() { database_.run("COMMIT"); }

}  // namespace benchline::db
