; Every kind of debug info node in LLVM 22 reaches the DWARF, becomes something
; that LLVM 7 has, or is left out.
; RUN: %{check-dwarf} %s
; RUN: %if llvm7 %{ nvvmify compile -g %s --arch=sm_90 --emit=nvvm -o - \
; RUN:   | %llvm7/opt -verify -S 2>&1 | FileCheck %s --check-prefix=OLD %}
; RUN: for arch in sm_90 sm_100; do nvvmify compile %s --arch=$arch -o %t.cubin || exit; done

; OLD-NOT: invalid debug info
; OLD: distinct !DICompileUnit(language: DW_LANG_C99,

; CHECK-DAG: DW_AT_name ("in_module")
; CHECK-DAG: DW_AT_name ("in_common")
; CHECK-DAG: DW_AT_name ("__unnamed")
; CHECK-DAG: DW_AT_name ("folded")
; CHECK-DAG: DW_AT_type ({{.*}} "Percent")
; CHECK-DAG: DW_AT_type ({{.*}} "Q16")
; CHECK-DAG: DW_AT_type ({{.*}} "Text")
; CHECK-DAG: DW_AT_type ({{.*}} "Bits")
; CHECK-DAG: DW_AT_type ({{.*}} "Alias")
; CHECK-DAG: DW_AT_type ({{.*}} "const int")
; CHECK-DAG: DW_AT_type ({{.*}} "<unknown>")
; CHECK-DAG: DW_AT_type ({{.*}} "int{{.*}}[]")
; CHECK-DAG: DW_AT_count (0x07)
; CHECK-DAG: DW_AT_count (0x65)
; CHECK-DAG: DW_AT_name ("Huge")
; CHECK-DAG: DW_AT_const_value (-3)
; CHECK-DAG: DW_AT_name ("NoFile")
; CHECK-DAG: DW_AT_name ("discriminant")
; CHECK-DAG: DW_AT_name ("Some")
; CHECK-DAG: DW_AT_name ("None")
; CHECK-DAG: DW_AT_name ("limit")
; CHECK-DAG: DW_AT_bit_size (0x03)
; CHECK-DAG: DW_TAG_inheritance
; CHECK-DAG: DW_TAG_ptr_to_member_type
; CHECK-DAG: DW_TAG_template_value_parameter
; CHECK-DAG: DW_AT_name ("assigned")
; CHECK-DAG: DW_AT_name ("sum")
; CHECK-DAG: DW_AT_name ("untyped_function")

@in_module = addrspace(1) global i32 1, !dbg !20
@in_common = addrspace(1) global [2 x i32] zeroinitializer, !dbg !22
@literal = addrspace(1) global i8 0, !dbg !24
@shrunk = addrspace(1) global i1 false, !dbg !28

define void @untyped_function() !dbg !11 {
  ret void, !dbg !DILocation(line: 30, scope: !11)
}

define ptx_kernel void @kernel(ptr %out, i32 %a, i32 %b) !dbg !10 {
  %slot = alloca [64 x i8], align 16, !DIAssignID !15
    #dbg_assign(i1 poison, !120, !DIExpression(), !15, ptr %slot, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !100, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !101, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !102, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !103, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !104, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !105, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !106, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !107, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !108, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !109, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !110, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !111, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !112, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !113, !DIExpression(DW_OP_plus_uconst, 8), !14)
    #dbg_declare(ptr %slot, !114, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !115, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !116, !DIExpression(), !14)
    #dbg_declare(ptr %slot, !117, !DIExpression(), !14)
    #dbg_declare_value(ptr %out, !118, !DIExpression(), !14)
    #dbg_label(!16, !14)
  store volatile i32 %a, ptr %slot, !dbg !14, !DIAssignID !17
    #dbg_assign(i32 %a, !120, !DIExpression(), !17, ptr %slot, !DIExpression(), !14)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !121, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !14)
    #dbg_value(i32 %a, !122, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_convert, 64, DW_ATE_signed, DW_OP_stack_value), !14)
    #dbg_value(i32 %b, !122, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !14)
    #dbg_value(i32 %b, !121, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !14)
    #dbg_value(i128 18446744073709551616, !123, !DIExpression(), !14)
    #dbg_value(bfloat 1.0, !124, !DIExpression(), !14)
    #dbg_value(ptr addrspace(1) @in_module, !118, !DIExpression(), !14)
  call void @untyped_function(), !dbg !14
  store i32 %b, ptr %out, !dbg !DILocation(line: 12, column: 3, scope: !13, atomGroup: 1, atomRank: 1)
  ret void, !dbg !14
}

!llvm.module.flags = !{!0, !1, !2}
!llvm.dbg.cu = !{!3}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 7, !"Dwarf Version", i32 5}
!2 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!3 = distinct !DICompileUnit(language: DW_LANG_Zig, file: !4, emissionKind: FullDebug, enums: !{!60}, retainedTypes: !{!40}, globals: !{!20, !22, !24, !26, !28}, imports: !{!5}, macros: !{!6}, sysroot: "/")
!4 = !DIFile(filename: "a \22quoted\22 \C3\A9.src", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "text")
!5 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !7, file: !4)
!6 = !DIMacroFile(file: !4, nodes: !{!DIMacro(type: DW_MACINFO_define, name: "A", value: "1")})
!7 = !DIModule(scope: !8, name: "module", file: !4, line: 1)
!8 = !DINamespace(scope: null, exportSymbols: true)

!10 = distinct !DISubprogram(name: "kernel", scope: !7, file: !4, line: 10, type: !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !{null}), flags: DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagPure, unit: !3, retainedNodes: !{!16, !18, !121}, thrownTypes: !{!40}, annotations: !{!{!"key", !"value"}}, keyInstructions: true)
!11 = distinct !DISubprogram(name: "untyped_function", file: !4, line: 30, spFlags: DISPFlagDefinition, unit: !3)
!12 = distinct !DILexicalBlock(scope: !10, file: !4, line: 11)
!13 = !DILexicalBlockFile(scope: !12, file: !DIFile(filename: "", directory: ""), discriminator: 4)
!14 = !DILocation(line: 11, scope: !10)
!15 = distinct !DIAssignID()
!16 = !DILabel(scope: !10, name: "label", file: !4, line: 11)
!17 = distinct !DIAssignID()
!18 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !10, entity: !40)

!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef))
!21 = distinct !DIGlobalVariable(name: "in_module", scope: !7, file: !4, type: !40, isDefinition: true, templateParams: !{!82})
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression(DW_OP_plus_uconst, 4))
!23 = distinct !DIGlobalVariable(name: "in_common", scope: !DICommonBlock(scope: !10, name: "block"), file: !4, type: !40, isDefinition: true)
!24 = !DIGlobalVariableExpression(var: !25, expr: !DIExpression())
!25 = distinct !DIGlobalVariable(scope: null, file: !4, type: !40, isLocal: true, isDefinition: true)
!26 = !DIGlobalVariableExpression(var: !27, expr: !DIExpression(DW_OP_constu, 9, DW_OP_stack_value))
!27 = distinct !DIGlobalVariable(name: "folded", scope: !3, file: !4, type: !40, isLocal: true, isDefinition: true)
!28 = !DIGlobalVariableExpression(var: !29, expr: !DIExpression(DW_OP_deref_size, 1, DW_OP_constu, 7, DW_OP_mul, DW_OP_stack_value))
!29 = distinct !DIGlobalVariable(name: "shrunk", scope: !3, file: !4, type: !40, isLocal: true, isDefinition: true)

!40 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed, flags: DIFlagLittleEndian)
!41 = !DISubrangeType(name: "Percent", size: 32, baseType: !40, lowerBound: i64 0, upperBound: i64 100)
!42 = !DIFixedPointType(name: "Q16", size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -16)
!43 = !DIStringType(name: "Text", size: 64, stringLength: !120)
!44 = !DIDerivedType(tag: DW_TAG_set_type, name: "Bits", size: 32, baseType: !40)
!45 = !DIDerivedType(tag: DW_TAG_template_alias, name: "Alias", baseType: !40, extraData: !{!82})
!46 = !DIDerivedType(tag: DW_TAG_immutable_type, baseType: !40)
!47 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !48, ptrAuthKey: 1)
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !40), size: 64, dwarfAddressSpace: 8)
!49 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, baseType: !40, size: 64, extraData: !80)

!50 = !DICompositeType(tag: DW_TAG_array_type, baseType: !40, elements: !{!DISubrange(lowerBound: 2, upperBound: 8, stride: 4), !41})
!51 = !DICompositeType(tag: DW_TAG_array_type, baseType: !40, elements: !{!DISubrange(count: !120)})
!52 = !DICompositeType(tag: DW_TAG_array_type, baseType: !40, elements: !{!DIGenericSubrange(lowerBound: 1, count: !DIExpression(DW_OP_push_object_address, DW_OP_deref), stride: 4)}, dataLocation: !DIExpression(DW_OP_push_object_address), rank: 1)
!53 = !DICompositeType(tag: DW_TAG_namelist, name: "List", elements: !{!120})
!54 = !DICompositeType(tag: DW_TAG_union_type, name: "NoFile", size: 32, elements: !{!DIDerivedType(tag: DW_TAG_member, name: "word", baseType: !40, size: 32)})

!60 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Wide", file: !4, baseType: !61, size: 128, flags: DIFlagEnumClass, elements: !{!DIEnumerator(name: "Huge", value: 18446744073709551617), !DIEnumerator(name: "Negative", value: -3)})
!61 = !DIBasicType(name: "i128", size: 128, encoding: DW_ATE_signed)

!70 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Option", file: !4, size: 64, elements: !{!71}, identifier: "Option")
!71 = distinct !DICompositeType(tag: DW_TAG_variant_part, scope: !70, size: 64, elements: !{!73, !74}, discriminator: !72)
!72 = !DIDerivedType(tag: DW_TAG_member, scope: !70, baseType: !40, size: 32, flags: DIFlagArtificial)
!73 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !71, baseType: !54, size: 32, extraData: i128 0)
!74 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !71, baseType: !40, size: 32, offset: 32, extraData: [2 x i32] [i32 1, i32 2])

!80 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Class", file: !4, size: !120, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !{!85, !86, !87, !88, !89, !90}, vtableHolder: !80, templateParams: !{!82, !83, !84, !91})
!82 = !DITemplateTypeParameter(name: "T", type: !40, defaulted: true)
!83 = !DITemplateValueParameter(name: "Address", type: !48, value: ptr addrspace(1) @in_module)
!84 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, name: "Rest", value: !{!82, !DITemplateValueParameter(type: !40, value: i32 4)})
!85 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !80, baseType: !70, extraData: i32 0)
!86 = !DIDerivedType(tag: DW_TAG_variable, name: "limit", scope: !80, baseType: !40, flags: DIFlagStaticMember, extraData: x86_fp80 0xK3FFF8000000000000000)
!87 = !DIDerivedType(tag: DW_TAG_member, name: "field", scope: !80, baseType: !40, size: 3, offset: 66, flags: DIFlagBitField, extraData: i64 64)
!88 = !DISubprogram(name: "method", scope: !80, file: !4, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDeleted)
!89 = !DIObjCProperty(name: "property", file: !4, type: !40)
!90 = !DIDerivedType(tag: DW_TAG_member, name: "moving", scope: !80, baseType: !40, size: 32, offset: !DIExpression(DW_OP_constu, 8))
!91 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Template", value: !"Option")

!100 = !DILocalVariable(name: "v0", scope: !10, type: !41)
!101 = !DILocalVariable(name: "v1", scope: !10, type: !42)
!102 = !DILocalVariable(name: "v2", scope: !10, type: !43)
!103 = !DILocalVariable(name: "v3", scope: !10, type: !44)
!104 = !DILocalVariable(name: "v4", scope: !10, type: !45)
!105 = !DILocalVariable(name: "v5", scope: !10, type: !46)
!106 = !DILocalVariable(name: "v6", scope: !10, type: !47)
!107 = !DILocalVariable(name: "v7", scope: !10, type: !49)
!108 = !DILocalVariable(name: "v8", scope: !10, type: !50)
!109 = !DILocalVariable(name: "v9", scope: !10, type: !51)
!110 = !DILocalVariable(name: "v10", scope: !10, type: !52)
!111 = !DILocalVariable(name: "v11", scope: !10, type: !53)
!112 = !DILocalVariable(name: "v12", scope: !10, type: !54)
!113 = !DILocalVariable(name: "v13", scope: !10, type: !70)
!114 = !DILocalVariable(name: "v14", scope: !10, type: !80)
!115 = !DILocalVariable(name: "v15", scope: !10)
!116 = !DILocalVariable(scope: !10, type: !60)
!117 = !DILocalVariable(name: "v17", scope: !10, type: !DISubrangeType(name: "Bare", size: 8))
!118 = !DILocalVariable(name: "v18", scope: !10, type: !48)
!120 = !DILocalVariable(name: "assigned", scope: !10, type: !40)
!121 = !DILocalVariable(name: "sum", scope: !10, type: !40)
!122 = !DILocalVariable(name: "long", scope: !10, type: !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed))
!123 = !DILocalVariable(name: "wide", scope: !10, type: !61)
!124 = !DILocalVariable(name: "small", scope: !10, type: !DIBasicType(name: "bfloat", size: 16, encoding: DW_ATE_float))
