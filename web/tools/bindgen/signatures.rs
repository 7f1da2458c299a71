//! Lets a function be called with another signature than its own, which old C does and WebAssembly traps on.
//!
//! On a desktop such a call works because arguments travel in registers, integers apart from floats. Here a call that
//! does not match puts them in globals in the same way, and the function gets as many of them as it takes. Binaryen's
//! `--fpcast-emu` mends only indirect calls, and slows those that do match.

use std::collections::BTreeMap;
use std::error::Error;

use walrus::ir::{self, BinaryOp, Instr, InstrLocId, InstrSeqId, UnaryOp, Value, VisitorMut};
use walrus::{
    ConstExpr, ElementItems, ElementKind, FunctionBuilder, FunctionId, GlobalId, InstrSeqBuilder, LocalId, Module,
    TableId, TypeId, ValType,
};

/// How wasm-ld names the trap that it puts in the place of a function which was declared wrongly.
const STUB_PREFIX: &str = "signature_mismatch:";

/// Of each class. A function with more arguments must be called rightly.
const REGISTER_COUNT: usize = 16;

pub fn forgive_mismatches(module: &mut Module) -> Result<(), Box<dyn Error>> {
    let registers = Registers::new(module);
    mend_direct_calls(module, &registers)?;
    mend_indirect_calls(module, &registers)
}

/// A function's parameters and results, if registers can hold them.
fn signature(module: &Module, ty: TypeId) -> Option<(Vec<ValType>, Vec<ValType>)> {
    let (params, results) = module.types.params_results(ty);
    let is_number = |ty: &ValType| matches!(ty, ValType::I32 | ValType::I64 | ValType::F32 | ValType::F64);
    let fits = params.len() <= REGISTER_COUNT && results.len() <= 1 && params.iter().chain(results).all(is_number);
    fits.then(|| (params.to_vec(), results.to_vec()))
}

struct Registers {
    integers: Vec<GlobalId>,
    floats: Vec<GlobalId>,
}

impl Registers {
    fn new(module: &mut Module) -> Self {
        let mut bank = |ty, zero| {
            (0..REGISTER_COUNT).map(|_| module.globals.add_local(ty, true, false, ConstExpr::Value(zero))).collect()
        };
        Self { integers: bank(ValType::I64, Value::I64(0)), floats: bank(ValType::F64, Value::F64(0.0)) }
    }

    /// The register of each value.
    fn assign(&self, types: &[ValType]) -> Vec<(GlobalId, ValType)> {
        let (mut integers, mut floats) = (self.integers.iter(), self.floats.iter());
        let next = |&ty| match ty {
            ValType::I32 | ValType::I64 => Some((*integers.next()?, ty)),
            _ => Some((*floats.next()?, ty)),
        };
        types.iter().filter_map(next).collect()
    }

    /// Takes values off the stack.
    fn store(&self, code: &mut InstrSeqBuilder, types: &[ValType]) {
        for (register, ty) in self.assign(types).into_iter().rev() {
            match ty {
                ValType::I32 => code.unop(UnaryOp::I64ExtendSI32),
                ValType::F32 => code.unop(UnaryOp::F64PromoteF32),
                _ => &mut *code,
            }
            .global_set(register);
        }
    }

    /// Puts values on the stack.
    fn load(&self, code: &mut InstrSeqBuilder, types: &[ValType]) {
        for (register, ty) in self.assign(types) {
            code.global_get(register);
            match ty {
                ValType::I32 => _ = code.unop(UnaryOp::I32WrapI64),
                ValType::F32 => _ = code.unop(UnaryOp::F32DemoteF64),
                _ => {}
            }
        }
    }
}

fn push(code: &mut InstrSeqBuilder, locals: &[LocalId]) {
    for &local in locals {
        code.local_get(local);
    }
}

/// Makes each of the linker's traps call the real function, which the link must have exported.
fn mend_direct_calls(module: &mut Module, registers: &Registers) -> Result<(), Box<dyn Error>> {
    let stubs =
        module.funcs.iter().filter_map(|it| Some((it.id(), it.name.as_ref()?.strip_prefix(STUB_PREFIX)?.into())));
    for (stub, name) in stubs.collect::<Vec<(_, String)>>() {
        let real = module.exports.get_func(&name).ok();
        let signatures = real.and_then(|real| {
            Some((
                real,
                signature(module, module.funcs.get(stub).ty())?,
                signature(module, module.funcs.get(real).ty())?,
            ))
        });
        let (real, (given, wanted), (params, results)) =
            signatures.ok_or_else(|| format!("{name} is called with the wrong arguments, and needs a prototype"))?;
        let stub = module.funcs.get_mut(stub).kind.unwrap_local_mut();
        let arguments = stub.args.clone();
        let code = &mut stub.builder_mut().func_body();
        code.instrs_mut().clear();
        push(code, &arguments);
        registers.store(code, &given);
        registers.load(code, &params);
        code.call(real);
        registers.store(code, &results);
        registers.load(code, &wanted);
    }
    Ok(())
}

/// Sends each indirect call through a function that looks at the callee's type first.
fn mend_indirect_calls(module: &mut Module, registers: &Registers) -> Result<(), Box<dyn Error>> {
    let Some(table) = module.tables.main_function_table()? else { return Ok(()) };
    let entries = table_types(module, table);
    let mut types: Vec<TypeId> = entries.values().copied().collect();
    types.sort();
    types.dedup();
    let type_of = add_type_lookup(module, &entries, &types);
    let invoke = add_invoker(module, registers, table, &types, type_of);

    let originals: Vec<FunctionId> = module.funcs.iter_local().map(|(id, _)| id).filter(|&id| id != invoke).collect();
    let mut redirect = Redirect { table, dispatchers: BTreeMap::new() };
    for ty in module.types.iter().map(|ty| ty.id()).collect::<Vec<_>>() {
        let Some((params, results)) = module.types.get(ty).is_function().then(|| signature(module, ty)).flatten()
        else {
            continue;
        };
        let with_pointer = [&params[..], &[ValType::I32]].concat();
        let locals: Vec<_> = with_pointer.iter().map(|&ty| module.locals.add(ty)).collect();
        let (arguments, pointer) = (&locals[..params.len()], locals[params.len()]);
        let mut builder = FunctionBuilder::new(&mut module.types, &with_pointer, &results);
        let mut code = builder.func_body();
        if let Ok(number) = types.binary_search(&ty) {
            code.local_get(pointer).call(type_of).i32_const(number as i32).binop(BinaryOp::I32Eq);
            let call_as_it_is = |code: &mut InstrSeqBuilder| {
                push(code, &locals);
                code.call_indirect(ty, table).return_();
            };
            code.if_else(None, call_as_it_is, |_| {});
        }
        push(&mut code, arguments);
        registers.store(&mut code, &params);
        code.local_get(pointer).call(invoke);
        registers.load(&mut code, &results);
        redirect.dispatchers.insert(ty, builder.finish(locals.clone(), &mut module.funcs));
    }
    for id in originals {
        let function = module.funcs.get_mut(id).kind.unwrap_local_mut();
        ir::dfs_pre_order_mut(&mut redirect, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
    Ok(())
}

/// The type of the function that each pointer leads to.
fn table_types(module: &Module, table: TableId) -> BTreeMap<usize, TypeId> {
    let mut entries = BTreeMap::new();
    for element in module.elements.iter() {
        if let ElementKind::Active { table: filled, offset: ConstExpr::Value(Value::I32(offset)) } = element.kind
            && let ElementItems::Functions(functions) = &element.items
            && filled == table
        {
            entries.extend((offset as usize..).zip(functions.iter().map(|&id| module.funcs.get(id).ty())));
        }
    }
    entries
}

/// Adds a function from a pointer to its type's place in `types`, which gives -1 for a pointer to no function.
fn add_type_lookup(module: &mut Module, entries: &BTreeMap<usize, TypeId>, types: &[TypeId]) -> FunctionId {
    let pointer = module.locals.add(ValType::I32);
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[ValType::I32]);
    let end = entries.keys().last().map_or(0, |last| last + 1);
    let cases: Vec<_> = (0..end).map(|at| types.binary_search(entries.get(&at)?).ok()).collect();
    let select = |code: &mut InstrSeqBuilder| _ = code.local_get(pointer);
    switch(&mut builder, select, &cases, types.len(), |code, number| _ = code.i32_const(number as i32).return_());
    builder.func_body().i32_const(-1);
    builder.finish(vec![pointer], &mut module.funcs)
}

/// Adds a function that calls a pointer with what the registers hold, and leaves its result there.
fn add_invoker(
    module: &mut Module,
    registers: &Registers,
    table: TableId,
    types: &[TypeId],
    type_of: FunctionId,
) -> FunctionId {
    let pointer = module.locals.add(ValType::I32);
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[]);
    let select = |code: &mut InstrSeqBuilder| _ = code.local_get(pointer).call(type_of);
    switch(&mut builder, select, &Vec::from_iter((0..types.len()).map(Some)), types.len(), |code, number| {
        let Some((params, results)) = signature(module, types[number]) else {
            code.unreachable();
            return;
        };
        registers.load(code, &params);
        code.local_get(pointer).call_indirect(types[number], table);
        registers.store(code, &results);
        code.return_();
    });
    builder.func_body().unreachable();
    builder.finish(vec![pointer], &mut module.funcs)
}

/// Appends a jump on the value that `select` pushes, to the arm that `cases` has for it, or else past all of them.
/// Each arm must return.
fn switch(
    builder: &mut FunctionBuilder,
    select: impl FnOnce(&mut InstrSeqBuilder),
    cases: &[Option<usize>],
    arm_count: usize,
    arm: impl Fn(&mut InstrSeqBuilder, usize),
) {
    // Each block lies in the next, and its arm follows it.
    let blocks: Vec<InstrSeqId> = (0..=arm_count).map(|_| builder.dangling_instr_seq(None).id()).collect();
    let mut innermost = builder.instr_seq(blocks[0]);
    select(&mut innermost);
    innermost.br_table(cases.iter().map(|case| blocks[case.unwrap_or(arm_count)]).collect(), blocks[arm_count]);
    for number in 0..arm_count {
        arm(builder.instr_seq(blocks[number + 1]).instr(ir::Block { seq: blocks[number] }), number);
    }
    builder.func_body().instr(ir::Block { seq: blocks[arm_count] });
}

struct Redirect {
    table: TableId,
    dispatchers: BTreeMap<TypeId, FunctionId>,
}

impl VisitorMut for Redirect {
    fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
        if let Instr::CallIndirect(call) = instruction
            && let Some(&func) = self.dispatchers.get(&call.ty).filter(|_| call.table == self.table)
        {
            *instruction = ir::Call { func }.into();
        }
    }
}
