package cezve.optimiser;

import cezve.machine.Bytes;
import cezve.machine.Fused;
import cezve.machine.InWorkspace;
import cezve.machine.Magic;
import cezve.machine.Metadata;

/** A place that fused code branches to, with the state that all the paths to it have in common. */
@InWorkspace
final class Label extends Metadata {
    final Scope scope;
    final int pc;
    final int top;
    /** The address of its code, or 0 while it waits to be translated. */
    int address;
    Label nextWaiting;
    /** The returns of an inlined method meet here, and its caller's paths don't. */
    boolean followsCall;
    /** The last branch to it so far. Until it has an address, each such branch has the distance to the one before. */
    private int lastBranch;
    /** Copies of the rows of {@link Slots} that say anything. */
    private final int rows;
    private final int rowsEnd;

    /** A label with the present state. */
    Label(int pc) {
        scope = Walk.scope;
        this.pc = pc;
        top = Slots.top;
        rows = Workspace.take(0);
        int end = rows;
        for (int slot = 0, row = Slots.row(0); slot < top; slot++, row += Slots.ROW_BYTES) {
            if (Magic.loadChar(row) != slot) {
                Magic.storeLong(end, Magic.loadLong(row));
                end += Slots.ROW_BYTES;
            }
        }
        Workspace.take(end - rows);
        rowsEnd = end;
    }

    /** Another label for the same place, which has yet to be translated. */
    Label(Label model) {
        scope = model.scope;
        pc = model.pc;
        top = model.top;
        followsCall = model.followsCall;
        rows = Workspace.take(model.rowsEnd - model.rows);
        rowsEnd = rows + model.rowsEnd - model.rows;
        Bytes.copy(model.rows, rows, rowsEnd - rows);
    }

    private static int slotOf(int row) {
        return Magic.loadByte(row + Fused.ABSENT_SLOT);
    }

    private static void weaken(int row, int known) {
        Magic.storeByte(row + Slots.KNOWN, known);
        Magic.storeInt(row + Slots.VALUE, 0);
    }

    /** Whether a path with the present state may join it: none of its operands is absent. */
    boolean isSettled() {
        for (int row = rows; row < rowsEnd; row += Slots.ROW_BYTES) {
            if (slotOf(row) >= scope.firstOperand && Magic.loadByte(row) != slotOf(row)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the present state has all that it relies on. With {@code adapts}, it stops relying on the rest. */
    boolean isImplied(boolean adapts) {
        boolean isImplied = true;
        for (int row = rows; row < rowsEnd; row += Slots.ROW_BYTES) {
            int own = Magic.loadByte(row + Slots.KNOWN);
            int present = Slots.row(slotOf(row));
            int known = Magic.loadByte(present + Slots.KNOWN);
            boolean bothExist = own >= Slots.NOT_NULL && known >= Slots.NOT_NULL;
            if (own != Slots.UNKNOWN && !(own == Slots.NOT_NULL && bothExist)
                    && (own != known || Magic.loadInt(row + Slots.VALUE) != Magic.loadInt(present + Slots.VALUE))) {
                isImplied = false;
                if (adapts) {
                    weaken(row, bothExist ? Slots.NOT_NULL : Slots.UNKNOWN);
                }
            }
        }
        return isImplied;
    }

    /**
     * Forgets what a loop that starts here may change. Bytecode may enter the loops of the optimised method itself, so
     * those rely on nothing but that {@code this} isn't null.
     */
    void prepareLoop() {
        for (int row = rows; row < rowsEnd; row += Slots.ROW_BYTES) {
            int slot = slotOf(row);
            boolean changes = slot >= scope.firstSlot && scope.mayChange(slot);
            if (changes || scope.caller == null) {
                weaken(row, !changes && slot == 0 && Translator.hasReceiver(scope) ? Slots.NOT_NULL : Slots.UNKNOWN);
            }
        }
    }

    /** What a branch at an address has as its immediate, to get here. */
    int distanceFrom(int branch) {
        if (address != 0) {
            return address - branch;
        }
        int before = lastBranch;
        lastBranch = branch;
        return before == 0 ? 0 : branch - before;
    }

    /** Goes on translating from here. */
    void bind() {
        address = Output.next;
        for (int branch = lastBranch; branch != 0; ) {
            int before = Bytes.u2(branch + Fused.AT_IMMEDIATE);
            Bytes.setU2(branch + Fused.AT_IMMEDIATE, address - branch);
            branch = before == 0 ? 0 : branch - before;
        }
        Walk.scope = scope;
        Walk.pc = pc;
        Walk.isReachable = true;
        Slots.top = top;
        Slots.defineAll(0, top);
        for (int row = rows; row < rowsEnd; row += Slots.ROW_BYTES) {
            Magic.storeLong(Slots.row(slotOf(row)), Magic.loadLong(row));
        }
    }
}
