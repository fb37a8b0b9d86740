# The linters that .ci/run installs in .env-lint/
channels:
  - conda-forge
dependencies:
  - clang-tools=22.1.0
  - clang=22.1.0
  - shellcheck
  - ruff
  - mypy
