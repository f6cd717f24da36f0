@echo off
rem Double-click to open the editor's desk. The first start installs Python and the libraries, through uv.
rem This file is ASCII, since cmd.exe reads it in the machine's code page.
setlocal
rem pushd, unlike cd, also enters a network folder.
pushd "%~dp0.."
if errorlevel 1 goto failed
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
set "PYTHONUTF8=1"
set "UV_NO_MODIFY_PATH=1"

where uv >nul 2>nul
if not errorlevel 1 goto run
echo This needs uv (https://astral.sh/uv). Press a key to install it, or close this window.
pause
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if errorlevel 1 goto failed

:run
echo Starting; the first time takes some minutes. Leave this window open while you work.
rem The program runs from this folder and is not installed, so the folder may have any name, and may move.
uv run --no-project --isolated --python 3.11 --with-requirements requirements.txt python -m researcher_crawler serve --browser %*
if errorlevel 1 goto failed
exit /b 0

:failed
echo The desk could not start. The reason is above.
pause
exit /b 1
