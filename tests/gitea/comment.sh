#!/usr/bin/env bash
# Runs a pull request's job twice against a real Gitea on loopback, and checks that one comment is kept current.
set -euo pipefail

picture=${1:+$(realpath "$1")}
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch GITEA_WORK_DIR=$scratch no_proxy='*'
port=$((20000 + RANDOM % 10000))
site=http://127.0.0.1:$port

start_gitea() {
  local gitea=(gitea)
  # Gitea refuses to run as root.
  ((EUID != 0)) || gitea=(unshare --map-user=65534 --map-group=65534 gitea)
  mkdir -p custom/conf
  cat >custom/conf/app.ini <<INI
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $port
ROOT_URL = $site/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
INI
  "${gitea[@]}" migrate >gitea.log
  "${gitea[@]}" admin user create --username benchline --random-password --email bot@example.invalid \
    --must-change-password=false >>gitea.log
  token=$("${gitea[@]}" admin user generate-access-token --username benchline --scopes all --raw)
  "${gitea[@]}" web >>gitea.log 2>&1 &
  curl -fs --retry 60 --retry-delay 1 --retry-all-errors "$site/api/healthz" >/dev/null
}

# api PATH [BODY]
api() {
  curl -fsS -H "Authorization: Bearer $token" -H 'Content-Type: application/json' ${2:+--data "$2"} "$site/api/v1$1"
}

# push_slower BENCHMARK...: the branch's next commit gives those benchmarks 5% more work.
push_slower() {
  echo "$*" >slowed
  git commit -qam "Do more work in $*"
  git push -q origin feature
}

run_job() {
  api /repos/benchline/demo/pulls/1 |
    jq --arg head "$(git rev-parse HEAD)" '{number, pull_request: (.head.sha = $head)}' >../event.json
  benchline ab --base-ref origin/main --budget "$1" --save ../pairs.json -- 'cat slowed | xargs mixed-bench' >/dev/null
  GITHUB_EVENT_NAME=pull_request GITHUB_EVENT_PATH=../event.json GITHUB_API_URL=$site/api/v1 GITHUB_TOKEN=$token \
    GITHUB_REPOSITORY=benchline/demo GITHUB_STEP_SUMMARY='' benchline ci ../pairs.json --suite cpu --db ../results.db
}

photograph() {
  local sandbox=()
  ((EUID != 0)) || sandbox=(--no-sandbox)
  # Unfolded, as a reader would after one click.
  api "/repos/benchline/demo/issues/comments/$(jq '.[0].id' <<<"$comments")" |
    jq '{body: (.body | sub("<details>"; "<details open>"))}' |
    curl -fsS -X PATCH -H "Authorization: Bearer $token" -H 'Content-Type: application/json' --data @- \
      "$site/api/v1/repos/benchline/demo/issues/comments/$(jq '.[0].id' <<<"$comments")" >/dev/null
  chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync "${sandbox[@]}" --user-data-dir="$scratch/browser" \
    --window-size=1400,1900 --virtual-time-budget=8000 --screenshot="$picture" "$site/benchline/demo/pulls/1" 2>../browser.log
}

start_gitea
api /user/repos '{"name": "demo", "auto_init": true, "default_branch": "main"}' >/dev/null
git config --global user.name Test
git config --global user.email test@example.invalid
git clone -q "http://benchline:$token@127.0.0.1:$port/benchline/demo.git"
cd demo
git checkout -q -b feature
touch slowed
git add slowed

push_slower sorting
api /repos/benchline/demo/pulls '{"base": "main", "head": "feature", "title": "Check every result"}' >/dev/null
run_job 1
first_id=$(api /repos/benchline/demo/issues/1/comments | jq -e '.[0].id')

push_slower sorting allocations
budget=${picture:+20}
run_job "${budget:-1}"
comments=$(api /repos/benchline/demo/issues/1/comments)
jq -e --argjson id "$first_id" --arg commit "$(git rev-parse --short=7 HEAD)" \
  'length == 1 and .[0].id == $id and (.[0].body | contains($commit))' <<<"$comments"

[[ -z $picture ]] || photograph
echo "Gitea holds one comment, which the second push edited."
