@echo off
rem Starts Journeyman on Windows, with uv or with Python.
pushd "%~dp0"
set PYTHONUTF8=1
if not exist launch.py echo Extract the whole download first, and start Journeyman from the extracted folder. & goto failed
where /q uv && (uv run --quiet --no-project --isolated --python ">=3.11" launch.py %* && exit /b || goto failed)
where /q py && (py -3 launch.py %* && exit /b || goto failed)
python -c "" 2>nul && (python launch.py %* && exit /b || goto failed)
echo Journeyman needs Python 3.11 or later. Install it from python.org, and start Journeyman again.
:failed
pause
exit /b 1
