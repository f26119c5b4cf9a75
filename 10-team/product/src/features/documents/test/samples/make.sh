#!/bin/bash
# Makes the samples in this folder from sources/. Needs LibreOffice (7.4 made these), qpdf and poppler.
set -e
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

office() { timeout 40 soffice "-env:UserInstallation=file://$work/profile" --headless "$@"; }
convert() { office --convert-to "$1" --outdir "${3:-.}" "$2"; }

for format in docx doc odt pdf; do convert $format sources/letter.fodt; done
for format in xlsx xls ods pdf; do convert $format sources/budget.fods; done
for format in pptx odp; do convert $format sources/talk.fodp; done
for format in docx odt pdf; do convert $format sources/statement.fodt; done
qpdf --rotate=+90 --flatten-rotation statement.pdf sideways.pdf
qpdf --no-warn --warning-exit-0 sources/form.txt form.pdf

# The same workbook, counting its days from 1904 as old Macs did.
sed 's/1899-12-30/1904-01-01/' sources/budget.fods > "$work/budget-1904.fods"
convert xlsx "$work/budget-1904.fods"

# A typed page, and then a page that is only a picture.
pdftoppm -r 40 -gray -jpeg -singlefile letter.pdf "$work/scan"
convert pdf "$work/scan.jpg" "$work"
qpdf --empty --pages letter.pdf 2 "$work/scan.pdf" -- mixed.pdf
qpdf --empty --pages "$work/scan.pdf" 1,1,1,1,1,1,1 -- scans.pdf

qpdf --encrypt open-sesame owner 256 -- form.pdf locked.pdf
qpdf --encrypt "" owner 256 --extract=n -- form.pdf restricted.pdf
cp sources/lock.xba "$work/profile/user/basic/Standard/Module1.xba"
lock() { office "macro:///Standard.Module1.SaveLocked(\"$PWD/sources/letter.fodt\",\"$PWD/$1\",\"$2\")"; }
lock locked.docx "MS Word 2007 XML"
lock locked.odt writer8
