BIN := .venv/bin
PYTEST := $(BIN)/pytest
# Many tests wait on a timeout or an election, so two cores keep four of them busy.
PARALLEL := -n 4 --dist worksteal
INSTALL := scripts/uv.sh pip install --quiet --python .venv -c constraints.txt -e .

# The tests start hundreds of processes, each of which would otherwise compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run run-redis test check format lock pages pictures
.PHONY: test-slow test-languages test-floor test-webkit test-deploy test-soak test-versions
.PHONY: bench bench-bots bench-load bench-reveal bench-tournament bench-quick bench-routing bench-first-tap

run: .venv/.runtime ## Serve the game. ARGS="--port 9000" passes flags
	@exec $(BIN)/roshambo serve $(ARGS)

run-redis: .venv/.runtime ## Serve it from two workers, which share a Redis of their own
	@scripts/need.sh redis
	@exec $(BIN)/python scripts/run_redis.py $(ARGS)

test: .venv/.dev node_modules/.ready ## Run the tests, installing what they need
	@scripts/need.sh redis chromium chromium-shell fonts openssl
	$(PYTEST) $(PARALLEL) $(ARGS)

check: .venv/.dev node_modules/.ready .tools/path/roshambo ## Linters, types and import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy -p roshambo.core -p roshambo.server -p roshambo.client -p roshambo.scripts
	PYTHONPATH=.tools/path $(BIN)/lint-imports
	node_modules/.bin/biome ci --colors=off
	node_modules/.bin/tsc -p tsconfig.json
	node_modules/.bin/eslint web
	node_modules/.bin/stylelint "web/**/*.css"
	$(BIN)/python scripts/build_pages.py --check

format: .venv/.dev node_modules/.ready
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	node_modules/.bin/biome check --write

lock: ## Pin the dependencies again after editing pyproject.toml
	scripts/uv.sh pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev --group bench --group bots -o constraints.txt

pages: .venv/.dev node_modules/.ready ## Bundle the pages into web/built/, which is committed
	$(BIN)/python scripts/build_pages.py

pictures: .venv/.dev ## Draw the icons and the README's picture again
	@scripts/need.sh chromium
	$(BIN)/python scripts/draw_icons.py
	$(BIN)/python -m tests.browser.pictures

test-slow: .venv/.dev node_modules/.ready ## The long sweeps, of which `make test` keeps one case each
	@scripts/need.sh redis chromium chromium-shell fonts openssl
	$(PYTEST) -n 2 --hypothesis-profile thorough -k "hypothesis or machine or bad_input"
	$(PYTEST) $(PARALLEL) -m "slow and not soak" $(ARGS)

test-languages: .venv/.dev node_modules/.ready ## Walk every screen in every language
	@scripts/need.sh chromium chromium-shell fonts
	$(PYTEST) $(PARALLEL) -m "" tests/browser/test_languages.py $(ARGS)

test-floor: .venv/.dev ## Play in Chromium 87
	@scripts/need.sh chromium87
	$(PYTEST) -m floor tests/browser

test-webkit: .venv/.dev ## Play a match in WebKit
	@scripts/need.sh webkit xvfb
	$(PYTEST) -m webkit tests/browser

test-deploy: .venv/.dev ## Play through Caddy and nginx, and run the store's suite on Valkey
	@scripts/need.sh redis nginx chromium systemd
	scripts/test-deploy.sh

test-soak: .venv/.dev ## The long form of the property and fault tests, with fresh seeds
	@scripts/need.sh redis
	$(PYTEST) -n 2 --hypothesis-profile soak --timeout 1800 tests/core
	$(PYTEST) -m soak -s tests/faults

test-versions: ## The Python tests on 3.12 to 3.15, and on the lowest dependencies allowed
	@scripts/need.sh redis openssl
	scripts/test-versions.sh $(ARGS)

bench: .venv/.bench ## Measure the server beside its Node peers
	@scripts/need.sh redis node
	$(BIN)/python -m tests.bench.speed $(ARGS)

bench-bots: .venv/.bots ## Measure the computer's levels. ARGS="--data DIR" adds recorded people
	$(BIN)/python -m tests.bench.bots $(ARGS)

bench-load: .venv/.dev ## Measure a worker beside pollers, a rush of connections and slow reads
	@scripts/need.sh redis
	$(BIN)/python -m tests.bench.load

bench-reveal: .venv/.dev ## Measure how far apart two phones' reveals land
	@scripts/need.sh chromium
	$(BIN)/python -m tests.bench.reveal

bench-tournament: .venv/.dev ## Measure tournaments of 500 and 5,000 phones
	@scripts/need.sh redis
	$(BIN)/python -m tests.bench.tournament $(ARGS)

bench-first-tap: .venv/.dev ## Measure a guest's first tap, a return visit and the server's CPU
	@scripts/need.sh chromium
	$(BIN)/python -m tests.bench.first_tap $(ARGS)

bench-quick: .venv/.dev ## Measure how soon a rush of strangers is paired
	@scripts/need.sh redis
	$(BIN)/python -m tests.bench.quick $(ARGS)

bench-routing: .venv/.dev ## Measure a round's CPU on two apps against one, through each proxy
	@scripts/need.sh redis nginx openssl
	PATH="$$PATH:/usr/sbin:$(CURDIR)/.tools/deploy/bin" $(BIN)/python -m tests.bench.routing $(ARGS)

.venv/pyvenv.cfg:
	scripts/uv.sh venv --quiet --python ">=3.11" .venv

.venv/.runtime: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL)
	@touch $@

.venv/.dev: .venv/.runtime
	$(INSTALL) --group dev
	@touch $@

.venv/.bench .venv/.bots: .venv/.%: .venv/.dev
	$(INSTALL) --group $*
	@touch $@

node_modules/.ready: package-lock.json
	@scripts/need.sh node
	npm ci --silent
	@touch $@

.tools/path/roshambo:
	@mkdir -p $(@D)
	ln -sfn ../.. $@
