set breakpoint pending on
break triple.cu:4
break scale.cu:22
run
print doubled
backtrace
delete 1
continue
cuda thread 2
print scaled
print point
print color
print staged
print offset
delete
continue
