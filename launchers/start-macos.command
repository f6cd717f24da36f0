#!/bin/sh
# Double-click to open the editor's desk. The first start installs Python and the libraries, through uv.
cd "$(dirname "$0")/.." || exit 1
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"

if ! command -v uv >/dev/null; then
  echo "初回の準備として uv (https://astral.sh/uv) をインストールします。よろしければ Enter を押してください。"
  echo "This needs uv (https://astral.sh/uv). Press Enter to install it."
  read -r _ || exit 1
  curl -LsSf https://astral.sh/uv/install.sh | UV_NO_MODIFY_PATH=1 sh
fi

echo "起動しています（初回は数分かかります）。作業中はこのウィンドウを閉じないでください。"
echo "Starting; the first time takes some minutes. Leave this window open while you work."
# The program runs from this folder and is not installed, so the folder may have any name, and may move.
exec uv run --no-project --isolated --python 3.11 --with-requirements requirements.txt \
  python -m researcher_crawler serve --browser "$@"
