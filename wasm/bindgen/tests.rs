//! Code that the compiler does not write today, and that a careless rewrite would change.

use wasm_encoder::Instruction::{self, Block, BrIf, End, I32Const, LocalGet, ReturnCall, Unreachable};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataSection, ExportKind, ExportSection, Function, FunctionSection,
    MemorySection, MemoryType, TypeSection, ValType,
};

use crate::module::{Module, Step};
use crate::shrunk;

/// A module that exports one function from `i32` to `i32`.
fn module(code: &[Instruction]) -> Vec<u8> {
    let (mut types, mut body, mut data) = (TypeSection::new(), Function::new([]), DataSection::new());
    types.ty().function([ValType::I32], [ValType::I32]);
    types.ty().function([ValType::I32; 2], []);
    for instruction in code {
        body.instruction(instruction);
    }
    data.active(0, &ConstExpr::i32_const(8), [1]).active(0, &ConstExpr::i32_const(16), [2]);
    let memory = MemoryType { minimum: 1, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut module = wasm_encoder::Module::new();
    module.section(&types).section(FunctionSection::new().function(0)).section(MemorySection::new().memory(memory));
    module.section(ExportSection::new().export("f", ExportKind::Func, 0));
    module.section(CodeSection::new().function(&body)).section(&data);
    module.finish()
}

fn keeps_its_block(code: &[Instruction]) -> bool {
    let rewritten = shrunk(&module(code)).unwrap();
    Module::read(&rewritten).unwrap().functions[0].steps.contains(&Step::Block)
}

#[test]
fn a_block_whose_branch_drops_an_operand_is_no_if() {
    let (start, rest) = ([I32Const(1), Block(BlockType::Empty)], [LocalGet(0), BrIf(0), Unreachable, End]);
    // As an `if` it would return 2 in place of 1.
    assert!(keeps_its_block(&[&start[..], &[I32Const(2)], &rest, &[Instruction::Return, End]].concat()));
    assert!(!keeps_its_block(&[&start[1..], &rest, &[I32Const(1), End]].concat()));
}

#[test]
fn a_tail_call_is_refused_and_not_dropped() {
    let error = shrunk(&module(&[LocalGet(0), ReturnCall(0), Unreachable, End])).unwrap_err();
    assert!(error.to_string().contains("tail call"), "{error}");
}
