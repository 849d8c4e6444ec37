#include "analysis/render/backtest.hpp"

#include <algorithm>

#include "analysis/render/escape.hpp"
#include "analysis/render/printable_json.hpp"
#include "analysis/render/sheet.hpp"

namespace benchline {
namespace {

using history::Backtest;
using history::BenchmarkReplay;
using history::kInjectedSlowdowns;
using history::Tally;

constexpr std::array kInjectionLabels{"One benchmark", "30% of them, at random", "30% of them, adjacent",
                                      "All"};
constexpr size_t kMostNoisyShown = 20;

std::string share_of(const Tally& tally) {
  return fmt::format("{} of {} ({:.1f}%)", tally.hits, tally.trials, tally.rate() * 100);
}

struct Replayed {
  const std::string* name;
  const BenchmarkReplay* figures;

  [[nodiscard]] double detectable() const { return std::expm1(std::min(figures->detectable, 10.0F)); }
  /// It sees too little, or it has cried wolf more than once and in over 1% of the runs.
  [[nodiscard]] bool too_noisy() const {
    return figures->detectable > history::kTooNoisy ||
           (figures->alarmed.hits > 1 && figures->alarmed.rate() > 0.01);
  }
};

/// The noisiest first.
std::vector<Replayed> replayed_in(const Backtest& backtest) {
  std::vector<Replayed> replayed;
  for (size_t b = 0; b < backtest.benchmarks.size(); ++b) {
    const BenchmarkReplay& figures = backtest.replay.benchmarks[b];
    if (history::present(figures.detectable)) replayed.push_back({&backtest.benchmarks[b], &figures});
  }
  std::ranges::stable_sort(replayed, std::greater(), &Replayed::detectable);
  return replayed;
}

void write_catches(Sheet& sheet, const history::Replay& replay) {
  std::vector<std::string> titles{"Caught, if slower by"};
  for (const double size : kInjectedSlowdowns) titles.push_back(fmt::format(">{:.0f}%", size * 100));
  std::vector<std::vector<std::string>> rows;
  for (size_t injection = 0; injection < replay.caught.size(); ++injection) {
    auto& cells = rows.emplace_back(1, kInjectionLabels[injection]);
    for (const Tally& tally : replay.caught[injection])
      cells.push_back(fmt::format("{:.0f}%", tally.rate() * 100));
  }
  sheet.table(titles, rows);
  if (replay.real_steps.trials > 0) {
    sheet.paragraph(
        fmt::format("Of the lasting slow-downs of 20% or more that really happened, {} were caught.",
                    share_of(replay.real_steps)));
  }
}

void write_noise(Sheet& sheet, const Backtest& backtest) {
  const std::vector<Replayed> replayed = replayed_in(backtest);
  if (replayed.empty()) return;
  std::vector<std::vector<std::string>> rows;
  for (const Replayed& one : replayed) {
    if (!one.too_noisy()) continue;
    rows.push_back({sheet.quote(*one.name), fmt::format("{:.0f}%", one.detectable() * 100),
                    std::to_string(one.figures->suspected.hits), std::to_string(one.figures->alarmed.hits)});
  }
  sheet.paragraph(
      fmt::format("The median benchmark shows a slow-down from {:.0f}%. Too noisy to trust: {} of {}.",
                  replayed[replayed.size() / 2].detectable() * 100, rows.size(), replayed.size()));
  if (rows.empty()) return;
  rows.resize(std::min(rows.size(), kMostNoisyShown));
  sheet.table({"Name", ">Shows from", ">Suspected", ">False alarms"}, rows);
  sheet.paragraph("Measure those in pairs with `benchline ab`, or mute them in benchline.toml.");
}

std::string backtests_as_text(std::span<const Backtest> backtests, Output output) {
  Sheet sheet(output);
  for (const Backtest& backtest : backtests) {
    const history::Replay& replay = backtest.replay;
    sheet.heading(fmt::format("Suite {}{}, {}: {} runs", sheet.quote(backtest.suite),
                              backtest.shard.empty() ? "" : ", shard " + sheet.quote(backtest.shard),
                              sheet.quote(backtest.metric), backtest.runs));
    sheet.table({"Unchanged code", ">Pull requests"},
                {{"Needed a re-run", share_of(replay.rerun)}, {"False alarms", share_of(replay.alarmed)}});
    write_catches(sheet, replay);
    write_noise(sheet, backtest);
  }
  return sheet.text();
}

nlohmann::json backtest_to_json(const Backtest& backtest) {
  const history::Replay& replay = backtest.replay;
  nlohmann::json caught = nlohmann::json::array();
  for (const Injection injection : history::kInjections) {
    for (size_t size = 0; size < kInjectedSlowdowns.size(); ++size) {
      caught.push_back({{"slowed", name_of(injection)},
                        {"by", kInjectedSlowdowns[size]},
                        {"rate", replay.caught[static_cast<size_t>(injection)][size].rate()}});
    }
  }
  nlohmann::json benchmarks = nlohmann::json::array();
  for (const Replayed& one : replayed_in(backtest)) {
    benchmarks.push_back({{"name", *one.name},
                          {"detectable", one.detectable()},
                          {"too_noisy", one.too_noisy()},
                          {"suspected", one.figures->suspected.hits},
                          {"false_alarms", one.figures->alarmed.hits}});
  }
  return {{"suite", backtest.suite},
          {"metric", backtest.metric},
          {"shard", backtest.shard},
          {"runs", backtest.runs},
          {"pull_requests", replay.alarmed.trials},
          {"false_alarms", replay.alarmed.hits},
          {"reruns", replay.rerun.hits},
          {"real_steps", replay.real_steps.trials},
          {"real_steps_caught", replay.real_steps.hits},
          {"caught", std::move(caught)},
          {"benchmarks", std::move(benchmarks)}};
}

std::string backtests_as_csv(std::span<const Backtest> backtests) {
  std::string text = "suite,name,metric,runs,detectable,suspected,false_alarms,too_noisy\n";
  for (const Backtest& backtest : backtests) {
    for (const Replayed& one : replayed_in(backtest)) {
      text += fmt::format("{},{},{},{},{:.4f},{},{},{}\n", csv_field(backtest.suite), csv_field(*one.name),
                          csv_field(backtest.metric), one.figures->alarmed.trials, one.detectable(),
                          one.figures->suspected.hits, one.figures->alarmed.hits, one.too_noisy());
    }
  }
  return text;
}

}  // namespace

std::string render_backtests(std::span<const Backtest> backtests, Output output) {
  if (output == Output::csv) return backtests_as_csv(backtests);
  if (output != Output::json) return backtests_as_text(backtests, output);
  nlohmann::json all = nlohmann::json::array();
  for (const Backtest& backtest : backtests) all.push_back(backtest_to_json(backtest));
  return printable_json({{"backtests", std::move(all)}});
}

}  // namespace benchline
