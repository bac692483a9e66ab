# shellcheck shell=bash
# Source this file to get a user's project in $project, under $scratch, far from the checkout.

scratch=$TEST_TMPDIR/scratch
project="$scratch/my project"
mkdir -p "$scratch"
cp --recursive --dereference tests/consumers/project "$project"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command ends with that status, having printed that text.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  echo "+ $*"
  output=$("$@" 2>&1) || status=$?
  if ((status != wanted)) || [[ $output != *"$text"* ]]; then
    echo "$output"
    fail "expected status $wanted and '$text', and got status $status"
  fi
}

# Unpacks the archive into $installed.
unpack() {
  local folder="$scratch/unpacked here é"
  mkdir "$folder"
  tar --extract --file=poolproof.tar.gz --directory="$folder"
  [[ $(ls -A "$folder") == poolproof ]] || fail "the archive's one top folder is not poolproof"
  # shellcheck disable=SC2034 # For the tests.
  installed=$folder/poolproof
}
