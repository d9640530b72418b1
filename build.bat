@echo off
rem Builds the host and the game DLL into build\, with MSVC in its developer prompt and otherwise with MinGW.
rem
rem   build.bat        both
rem   build.bat game   the DLL, from the game's code alone; a running editor picks it up
rem   build.bat run    both, then open the first level
rem
rem SDL2_DIR names a folder whose include\SDL2, lib and bin hold SDL2 and SDL2_ttf, and SDL2_image for PNG.
setlocal
cd /d "%~dp0"
for /f "eol=# tokens=1,* delims==" %%A in (code\flags.txt) do set "%%A=%%B"
if not exist build mkdir build

set "COMPILER=mingw"
if defined VCINSTALLDIR set "COMPILER=msvc"

if not "%~1"=="game" del /q build\editor_unit.o* 2>nul
call :%COMPILER%_game
if errorlevel 1 exit /b 1
rem The editor runs a copy, so this file is never locked for long.
move /y build\game-new.dll build\game.dll >nul
if errorlevel 1 exit /b 1
if "%~1"=="game" exit /b 0

if not exist "%SDL2_DIR%\include\SDL2\SDL_ttf.h" goto no_sdl
set "IMAGE_FLAG="
if exist "%SDL2_DIR%\include\SDL2\SDL_image.h" set "IMAGE_FLAG=-DTABULA_HAS_SDL_IMAGE"
call :%COMPILER%_host
if errorlevel 1 exit /b 1
copy /y "%SDL2_DIR%\bin\*.dll" build >nul
if "%~1"=="run" build\tabula.exe data\levels\level1.omm
exit /b

:no_sdl
echo Set SDL2_DIR to a folder whose include\SDL2, lib and bin hold SDL2 and SDL2_ttf. 1>&2
exit /b 1

:mingw_game
if not exist build\editor_unit.o gcc %LANGUAGE% %WARNINGS% %OPTIMISE% -D__USE_MINGW_ANSI_STDIO -c code\editor_unit.c -o build\editor_unit.o
if not exist build\editor_unit.o exit /b 1
gcc %LANGUAGE% %WARNINGS% %OPTIMISE% -shared code\game_unit.c build\editor_unit.o -o build\game-new.dll
exit /b

:mingw_host
set "IMAGE_LIB="
if defined IMAGE_FLAG set "IMAGE_LIB=-lSDL2_image"
gcc %LANGUAGE% %WARNINGS% %OPTIMISE% -D__USE_MINGW_ANSI_STDIO %IMAGE_FLAG% -isystem "%SDL2_DIR%\include\SDL2" code\host_unit.c -o build\tabula.exe -L"%SDL2_DIR%\lib" -lmingw32 -lSDL2main -lSDL2 -lSDL2_ttf %IMAGE_LIB%
exit /b

:msvc_game
if not exist build\editor_unit.obj cl %MSVC_FLAGS% /c code\editor_unit.c /Fobuild\editor_unit.obj
if not exist build\editor_unit.obj exit /b 1
rem A debugger locks the PDB that it has open, so each build gets its own.
del /q build\game-*.pdb 2>nul
cl %MSVC_FLAGS% /LD code\game_unit.c build\editor_unit.obj /Fobuild\ /Febuild\game-new.dll /link /DEBUG /INCREMENTAL:NO /PDB:build\game-%RANDOM%.pdb
exit /b

:msvc_host
set "IMAGE_LIB="
if defined IMAGE_FLAG set "IMAGE_LIB=SDL2_image.lib"
cl %MSVC_FLAGS% %IMAGE_FLAG% /I"%SDL2_DIR%\include\SDL2" code\host_unit.c /Fobuild\ /Febuild\tabula.exe /link /DEBUG /SUBSYSTEM:CONSOLE /LIBPATH:"%SDL2_DIR%\lib" SDL2main.lib SDL2.lib SDL2_ttf.lib %IMAGE_LIB% shell32.lib
exit /b
