//! A module's functions as lists of instructions, and the module again with other functions.

use std::convert::Infallible;

use anyhow::{Result, bail};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, DataSection, Encode, FuncType, FunctionSection, Instruction, ValType};
use wasmparser::{
    BlockType, Data, DataKind, ElementItems, ExternalKind, FuncValidator, FunctionBody, Operator, Parser, Payload,
    TypeRef, ValidPayload, Validator, ValidatorResources, WasmFeatures,
};

/// An instruction, told apart only as far as shrinking needs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step<'a> {
    /// A `block` without a result.
    Block,
    /// An `if` without a result.
    If,
    /// Any other instruction that an `end` closes.
    Open(&'a [u8]),
    Else,
    End,
    Branch(u32),
    BranchIf(u32),
    /// The last depth is the default.
    BranchTable(Box<[u32]>),
    Return,
    Trap,
    Call(u32),
    CallIndirect(&'a [u8]),
    Get(u32),
    Set(u32),
    Tee(u32),
    Constant(i32),
    Vector([u8; 16]),
    /// Each has its opcode and its offset. The alignment is only a hint.
    Load(&'a [u8], u32),
    Store(&'a [u8], u32),
    Plain(&'a [u8]),
}

pub const I32_ADD: Step = Step::Plain(&[0x6a]);

impl Step<'_> {
    /// Whether it goes on to the next instruction or traps, and calls nothing.
    pub fn is_straight(&self) -> bool {
        use Step::*;
        matches!(self, Get(_) | Set(_) | Tee(_) | Constant(_) | Vector(_) | Load(..) | Store(..) | Plain(_))
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Function<'a> {
    pub signature: u32,
    pub parameters: Vec<ValType>,
    pub locals: Vec<ValType>,
    pub steps: Vec<Step<'a>>,
    /// Whether an operand waits on the stack across a conditional branch. The compiler leaves none there.
    pub holds_operands: bool,
}

#[derive(Default)]
pub struct Module<'a> {
    bytes: &'a [u8],
    /// The first so many functions are JavaScript's, and have no steps.
    pub imports: usize,
    pub functions: Vec<Function<'a>>,
    /// The functions that are exported, or are in a table.
    pub roots: Vec<u32>,
    pub signatures: Vec<FuncType>,
    /// The linker's first segment of data, and its address.
    pub read_only: Vec<u8>,
    pub read_only_at: usize,
}

impl<'a> Module<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Module { bytes, ..Module::default() };
        // Later versions have ways to leave a block or a function that `Step` does not know.
        let mut validator = Validator::new_with_features(WasmFeatures::WASM2);
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
                let signature = function.ty;
                let parameters = module.signatures[signature as usize].params().to_vec();
                let code = read_body(bytes, &body, function.into_validator(Default::default()))?;
                module.functions.push(Function { signature, parameters, ..code });
            }
            match payload {
                Payload::TypeSection(types) => {
                    for signature in types.into_iter_err_on_gc_types() {
                        module.signatures.push(signature?.try_into()?);
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        module.imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                    module.functions.resize(module.imports, Function::default());
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        module.roots.extend((export.kind == ExternalKind::Func).then_some(export.index));
                    }
                }
                Payload::StartSection { func, .. } => module.roots.push(func),
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(items) = element?.items else { bail!("a table of expressions") };
                        module.roots.extend(items.into_iter().collect::<Result<Vec<_>, _>>()?);
                    }
                }
                Payload::DataSection(segments) => {
                    let segments = segments.into_iter().collect::<Result<Vec<_>, _>>()?;
                    let [Data { kind: DataKind::Active { offset_expr, .. }, data, .. }, _] = &segments[..] else {
                        bail!("the data is not one segment to read and one to write");
                    };
                    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
                        bail!("the data has no fixed address");
                    };
                    (module.read_only, module.read_only_at) = (data.to_vec(), value as usize);
                }
                _ => {}
            }
        }
        Ok(module)
    }

    /// Writes the functions of `order`, where an old function has the index `indices[old]`.
    pub fn write(&self, order: &[u32], indices: &[u32]) -> Result<Vec<u8>> {
        let mut written = wasm_encoder::Module::new();
        Writer { module: self, order, indices }.parse_core_module(&mut written, Parser::new(0), self.bytes)?;
        let written = written.finish();
        Validator::new_with_features(WasmFeatures::WASM2).validate_all(&written)?;
        Ok(written)
    }
}

fn read_body<'a>(
    module: &'a [u8],
    body: &FunctionBody<'a>,
    mut validator: FuncValidator<ValidatorResources>,
) -> Result<Function<'a>> {
    validator.read_locals(&mut body.get_binary_reader())?;
    let mut reader = body.get_operators_reader()?;
    let mut locals = Vec::new();
    for run in body.get_locals_reader()? {
        let (count, kind) = run?;
        locals.extend(std::iter::repeat_n(ValType::try_from(kind)?, count as usize));
    }
    let (mut steps, mut holds_operands) = (Vec::new(), false);
    while !reader.eof() {
        let (operator, start) = reader.read_with_offset()?;
        let bytes = &module[start..reader.original_position()];
        holds_operands |= matches!(operator, Operator::BrIf { .. }) && validator.operand_stack_height() > 1;
        validator.op(start, &operator)?;
        steps.push(match operator {
            Operator::Block { blockty: BlockType::Empty } => Step::Block,
            Operator::If { blockty: BlockType::Empty } => Step::If,
            Operator::Block { .. } | Operator::If { .. } | Operator::Loop { .. } => Step::Open(bytes),
            Operator::Else => Step::Else,
            Operator::End => Step::End,
            Operator::Br { relative_depth } => Step::Branch(relative_depth),
            Operator::BrIf { relative_depth } => Step::BranchIf(relative_depth),
            Operator::BrTable { targets } => {
                Step::BranchTable(targets.targets().chain([Ok(targets.default())]).collect::<Result<_, _>>()?)
            }
            Operator::Return => Step::Return,
            Operator::Unreachable => Step::Trap,
            Operator::Call { function_index } => Step::Call(function_index),
            Operator::CallIndirect { .. } => Step::CallIndirect(bytes),
            Operator::LocalGet { local_index } => Step::Get(local_index),
            Operator::LocalSet { local_index } => Step::Set(local_index),
            Operator::LocalTee { local_index } => Step::Tee(local_index),
            Operator::I32Const { value } => Step::Constant(value),
            Operator::V128Const { value } => Step::Vector(*value.bytes()),
            Operator::I32Load { memarg }
            | Operator::I64Load { memarg }
            | Operator::I32Load8U { memarg }
            | Operator::I32Load16U { memarg } => Step::Load(&bytes[..1], memarg.offset as u32),
            Operator::I32Store { memarg }
            | Operator::I64Store { memarg }
            | Operator::I32Store8 { memarg }
            | Operator::I32Store16 { memarg } => Step::Store(&bytes[..1], memarg.offset as u32),
            Operator::V128Load { memarg } => Step::Load(&bytes[..2], memarg.offset as u32),
            Operator::V128Store { memarg } => Step::Store(&bytes[..2], memarg.offset as u32),
            Operator::RefFunc { .. } => bail!("a function is used as a value"),
            _ => Step::Plain(bytes),
        });
    }
    Ok(Function { locals, steps, holds_operands, ..Function::default() })
}

impl Function<'_> {
    pub fn callees(&self) -> impl Iterator<Item = u32> {
        self.steps.iter().filter_map(|step| if let Step::Call(callee) = step { Some(*callee) } else { None })
    }

    pub fn encoded(&self, indices: &[u32]) -> Vec<u8> {
        let mut code = wasm_encoder::Function::new_with_locals_types(self.locals.iter().copied()).into_raw_body();
        for step in &self.steps {
            let instruction = match step {
                Step::Open(bytes) | Step::CallIndirect(bytes) | Step::Plain(bytes) => {
                    code.extend_from_slice(bytes);
                    continue;
                }
                Step::Load(opcode, offset) | Step::Store(opcode, offset) => {
                    code.extend_from_slice(opcode);
                    [0, *offset].iter().for_each(|number| number.encode(&mut code));
                    continue;
                }
                Step::Vector(bytes) => Instruction::V128Const(i128::from_le_bytes(*bytes)),
                Step::Block => Instruction::Block(wasm_encoder::BlockType::Empty),
                Step::If => Instruction::If(wasm_encoder::BlockType::Empty),
                Step::Else => Instruction::Else,
                Step::End => Instruction::End,
                Step::Branch(depth) => Instruction::Br(*depth),
                Step::BranchIf(depth) => Instruction::BrIf(*depth),
                Step::BranchTable(depths) => {
                    Instruction::BrTable(depths[..depths.len() - 1].into(), depths[depths.len() - 1])
                }
                Step::Return => Instruction::Return,
                Step::Trap => Instruction::Unreachable,
                Step::Call(callee) => Instruction::Call(indices[*callee as usize]),
                Step::Get(local) => Instruction::LocalGet(*local),
                Step::Set(local) => Instruction::LocalSet(*local),
                Step::Tee(local) => Instruction::LocalTee(*local),
                Step::Constant(value) => Instruction::I32Const(*value),
            };
            instruction.encode(&mut code);
        }
        code
    }
}

struct Writer<'a> {
    module: &'a Module<'a>,
    order: &'a [u32],
    indices: &'a [u32],
}

type Written<T = ()> = Result<T, reencode::Error>;

impl Reencode for Writer<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Written<u32> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, _: wasmparser::FunctionSectionReader) -> Written {
        for old in self.order {
            new.function(self.module.functions[*old as usize].signature);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, _: wasmparser::CodeSectionReader) -> Written {
        for old in self.order {
            new.raw(&self.module.functions[*old as usize].encoded(self.indices));
        }
        Ok(())
    }

    fn parse_data(&mut self, new: &mut DataSection, old: Data) -> Written {
        let data = if new.is_empty() { &self.module.read_only } else { old.data };
        reencode::utils::parse_data(self, new, Data { data, ..old })
    }
}
