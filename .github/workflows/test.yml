name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", constraints: constraints.txt }
          - { python: "3.13", constraints: constraints.txt }
          - { python: "3.11", constraints: constraints-lowest.txt }
    env:
      CONSTRAINTS: ${{ matrix.constraints }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install fonts, LaTeX and PDF tools
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends fonts-inter fonts-liberation \
            fonts-noto-cjk poppler-utils texlive-latex-base texlive-latex-recommended
      - if: matrix.python == '3.11' && matrix.constraints == 'constraints.txt'
        run: make lint
      - run: make test
